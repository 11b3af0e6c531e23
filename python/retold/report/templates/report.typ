#import "page.typ": *

#let hues = ("566310", "1f5aa6", "96480a", "0f6a5a", "7040a8", "a32d63").map(rgb)
#let hue(mark) = if mark.look == "excluded" { muted } else { hues.at(calc.rem(mark.source, hues.len())) }
#let dashes = (copied: "solid", reworded: "dashed", translated: "dash-dotted", excluded: "dotted")
#let direction(part) = if part.rtl { rtl } else { ltr }

#let badge(mark) = box(
  fill: hue(mark),
  radius: 2pt,
  inset: (x: 3pt),
  outset: (y: 2pt),
  text(8pt, white, weight: "bold", str(mark.source)),
)

#let side(passage, colour) = if passage.parts.all(part => part == "") { aside(emph(say.alone)) } else {
  set text(10pt, dir: direction(passage))
  par(for (place, part) in passage.parts.enumerate() {
    if calc.odd(place) { text(weight: "bold", fill: colour, part) } else { part }
  })
}

#let comparison(match) = {
  block(sticky: true, above: 16pt, below: 4pt, {
    block(below: 6pt)[#strong(match.title) #h(6pt) #badge(match) #h(1pt) #box(match.label)]
    aside(match.about)
    if match.remarks != "" { block(above: 6pt, text(9pt, match.remarks)) }
  })
  // Typst hashes a call's arguments, so handing the whole match to each cell would take quadratic time.
  let colour = hue(match)
  table(
    columns: (1fr, 1fr),
    inset: (x: 6pt, y: 5pt),
    stroke: rule,
    head(say.own, say.source),
    ..match.rows.flatten().map(passage => side(passage, colour)),
  )
}

#show: frame.with(result: if data.score != none {
  block(below: 10pt)[#text(24pt, weight: "bold", data.score.percent) #h(6pt) #box(baseline: -4pt, level(data.score))]
  bar(data.score, 6pt)
  if data.score.split != "" { block(above: 8pt, data.score.split) }
})

#if data.sources != () {
  heading(say.sources)
  table(
    columns: (auto, 1fr, auto, auto),
    align: (start, start, end, end),
    head([], say.source, say.share, say.overlap),
    ..data.sources.map(((number, label, origin, share, overlap)) => (
      badge((source: number, look: "copied")), [#label \ #aside(origin)], strong(share), overlap,
    )).flatten(),
  )
  aside(say.shares)
}

#if data.dismissals != () {
  heading(say.dismissals)
  table(columns: (1fr, 1.6fr, 1fr, auto), head(..say.dismissal), ..data.dismissals.flatten().map(cell => text(9.5pt, cell)))
}

#methods

#for (title, matches) in ((say.counted, data.counted), (say.excluded, data.excluded)) {
  if matches != () {
    heading(title)
    block(sticky: true, aside(say.shared))
    for match in matches { comparison(match) }
  }
}

#if data.paragraphs != () {
  if data.sources != () { pagebreak(weak: true) }
  heading(say.text)
  set par(leading: 0.8em, spacing: 1.4em)
  for paragraph in data.paragraphs {
    set text(11pt, dir: direction(paragraph))
    par(for (words, mark, title) in paragraph.pieces {
      if mark == none { words } else {
        if title != none {
          box(text(8pt, hue(mark), weight: "bold", dir: if data.rtl { rtl } else { ltr })[#badge(mark) #mark.name · #title])
          h(3pt)
        }
        highlight(fill: hue(mark).lighten(90%), top-edge: 0.9em, bottom-edge: -0.25em, underline(
          stroke: (paint: hue(mark), thickness: 0.6pt, dash: dashes.at(mark.look)),
          offset: 2.8pt,
          evade: false,
          if mark.look == "excluded" { text(fill: muted, words) } else { words },
        ))
      }
    })
  }
}
