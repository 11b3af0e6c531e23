// What the report and the overview share. Strings from the data are only ever shown, never evaluated.

#let data = json(bytes(sys.inputs.data))
#let say = data.say
#let ink = rgb("1d2430")
#let muted = rgb("566070")
#let rule = 0.5pt + rgb("cfd3da")
#let shades = (rgb("22375c"), rgb("6485bb"), rgb("b0c4e4"))

#let aside(body) = text(size: 9pt, fill: muted, body)

#let level(score) = {
  let (back, fore) = (low: ("eceef1", "454e5c"), review: ("fcefc7", "6b4a00"), high: ("fbe0dc", "9c2a1f")).at(score.level)
  box(fill: rgb(back), radius: 6pt, inset: (x: 5pt), outset: (y: 3pt), text(9pt, rgb(fore), weight: "bold", score.grade))
}

#let bar(score, height) = block(width: 100%, height: height, fill: rgb("eceef1"), spacing: 5pt, grid(
  columns: score.shares.map(share => share * 100%),
  rows: height,
  ..shades.map(shade => grid.cell(fill: shade)[]),
))

#let warning(message) = block(width: 100%, fill: rgb("fdf6e3"), stroke: 0.5pt + rgb("b9851a"), inset: 7pt, radius: 2pt, message)

#let listing(rows) = grid(
  columns: (30%, 1fr),
  row-gutter: 7pt,
  ..rows.map(((name, value)) => (text(fill: muted, name), value)).flatten(),
)

#let head(..names) = table.header(..names.pos().map(aside))

#let methods = if data.methods != () {
  heading(data.method)
  for method in data.methods { block(breakable: false, below: 16pt, listing(method)) }
}

#let frame(result: none, body) = {
  set document(title: data.kind + ": " + data.title)
  set text(
    font: ("Libertinus Serif", "Noto Serif", "Noto Naskh Arabic", "Noto Serif Hebrew", "Noto Serif CJK SC"),
    size: 10.5pt,
    fill: ink,
    lang: data.language,
    dir: if data.rtl { rtl } else { ltr },
    // The evidence stays searchable, letter for letter.
    hyphenate: false,
    ligatures: false,
  )
  set page(paper: "a4", margin: (x: 22mm, top: 22mm, bottom: 26mm), footer: context aside(grid(
    columns: (1fr, auto),
    column-gutter: 16pt,
    data.title.clusters().slice(0, calc.min(90, data.title.clusters().len())).join(),
    data.page.replace("{number}", str(here().page())).replace("{total}", str(counter(page).final().first())),
  )))
  set table(stroke: (_, y) => if y > 0 { (top: rule) }, inset: (x: 4pt, y: 6pt))
  // A word with nowhere to break would run off the page. Scripts without spaces have breaks of their own.
  show regex("[^-/\\s\\p{Han}\\p{Hiragana}\\p{Katakana}\\p{Thai}\\p{Lao}\\p{Khmer}\\p{Myanmar}]{24,}"): word => {
    word.text.clusters().chunks(8).map(letters => text(letters.join())).join(h(0.01pt))
  }
  show heading.where(level: 1): set text(13pt)
  show heading.where(level: 1): set block(above: 22pt, below: 10pt)

  aside[#text(fill: rgb("1f4f96"), weight: "bold")[Retold] #h(3pt) / #h(3pt) #data.kind]
  block(above: 10pt, below: 14pt, text(20pt, weight: "bold", data.title))
  listing(data.facts)
  block(width: 100%, above: 16pt, stroke: rule, radius: 4pt, inset: 12pt, {
    block(text(13pt, weight: "bold", data.finding))
    result
    block(text(fill: muted, data.caveat))
  })
  for message in (..data.warnings, sys.inputs.missing) { if message != "" { warning(message) } }
  body
}
