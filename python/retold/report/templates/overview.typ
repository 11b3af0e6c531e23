#import "page.typ": *

// Members are ten units apart, as in the HTML page.
#let unit = 3pt

#let drawing(group) = {
  let arcs = box(width: 14 * unit, height: 10 * unit * group.members.len(), {
    for (upper, lower, reach, weight) in group.ties {
      let (from, to, out) = ((10 * upper + 5) * unit, (10 * lower + 5) * unit, (12 - reach) * unit)
      place(top + left, curve(
        stroke: weight * unit + shades.at(1),
        curve.move((12 * unit, from)),
        curve.cubic((out, from), (out, to), (12 * unit, to)),
      ))
    }
    for row in range(group.members.len()) {
      let dot = if group.outside and row == 0 { square.with(fill: white, stroke: shades.at(0)) } else {
        circle.with(fill: shades.at(0))
      }
      place(top + left, dx: 10.8 * unit, dy: (10 * row + 3.8) * unit, dot(width: 2.4 * unit))
    }
  })
  block(breakable: false, width: 100%, stroke: rule, radius: 4pt, inset: 4pt, spacing: 6pt, grid(
    columns: (auto, 1fr),
    column-gutter: 6pt,
    if data.rtl { scale(x: -100%, arcs) } else { arcs },
    grid(rows: 10 * unit, align: horizon, ..group.members.map(((name, note)) => [#box(name) #h(8pt) #box(aside(note))])),
  ))
}

#show: frame

#if data.unscored != () {
  heading(say.unscored)
  table(columns: (1fr, 2fr), ..data.unscored.flatten())
}

#if data.documents != () {
  heading(say.documents)
  table(
    columns: (3fr, auto, auto, 2.4fr, 2.4fr),
    align: (start, end, start, start, start),
    head(..say.columns),
    ..data.documents.map(row => (
      (row.label, ..row.notices.map(aside)).map(line => [#line]).join(linebreak()),
      strong(row.percent),
      level(row),
      if row.split == "" [] else { bar(row, 4pt) + aside(row.split) },
      row.source,
    )).flatten().map(cell => table.cell(breakable: false, cell)),
  )
}

#if data.groups != () {
  heading(say.groups)
  block(sticky: true, below: 10pt, aside(say.key))
  for group in data.groups { drawing(group) }
}

#methods
