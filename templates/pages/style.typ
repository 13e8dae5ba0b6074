// The look of every PDF: a serif face on A4, with each number in a narrow left column.

#let paper(title, body) = {
  set document(title: title)
  set page(paper: "a4", margin: (x: 20mm, top: 18mm, bottom: 22mm))
  set text(font: "Libertinus Serif", size: 11pt, lang: "en")
  set par(leading: 0.62em, spacing: 0.95em)
  show math.equation: set text(size: 0.96em, weight: 400)
  show math.equation.where(block: true): set block(spacing: 0.9em)
  show <display>: set align(center)
  show "is/are": box
  body
}

// Each part of a file counts its own pages.
#let part(code, body) = {
  set page(footer: context text(9pt)[Set #code #h(1fr) Page #counter(page).display()])
  counter(page).update(1)
  body
}

// Shrinks what is wider than its column, which would otherwise run off the page.
#let shrunk(body, room) = {
  let width = measure(body).width
  if width <= room { body } else { scale(room / width * 100%, reflow: true, box(width: width, body)) }
}
#let wide(body) = layout(size => [#block(width: 100%, shrunk(body, size.width)) <display>])
#let fit(body) = context if measure(body).width <= 145mm { box(body) } else {
  box(shrunk(box(body), 145mm))
}

#let blank = box(width: 22mm, height: 0.8em, stroke: (bottom: 0.5pt))
#let picture(svg) = wide(image(bytes(svg), format: "svg"))

// A short table stays on one page.
#let data(rows) = [#block(width: 100%, breakable: rows.len() > 9, table(
  columns: rows.first().len(),
  align: center + horizon,
  stroke: 0.4pt,
  inset: (x: if rows.first().len() > 8 { 4pt } else { 7pt }, y: 4.6pt),
  fill: (_, row) => if row == 0 { luma(240) },
  table.header(..rows.first()),
  ..rows.slice(1).flatten(),
)) <display>]

// A block that may not break loses its end if it is taller than a page, so that one may.
// Measuring lays it out twice, so only what could be that tall is measured.
#let together(body, long: true, sticky: false) = {
  let whole = block.with(sticky: sticky, above: 1.1em, body)
  if long { context whole(breakable: measure(body, width: 170mm).height > 245mm) } else {
    whole(breakable: false)
  }
}

#let tall(body) = text(top-edge: "bounds", bottom-edge: "bounds", wide(body))

#let options(columns, level, gap, ..bodies) = {
  show selector(<display>).or(math.equation.where(block: true)): set align(left)
  grid(
    columns: (8mm, 1fr) * columns,
    row-gutter: gap,
    align: level,
    ..for (letter, body) in "ABCD".clusters().zip(bodies.pos()) { ([(#letter)], body) },
  )
}

// Not a grid, which lays out each cell twice.
#let numbered(number, kind, body) = {
  line(length: 100%, stroke: 0.4pt + luma(150))
  block(width: 100%, inset: (left: 16mm), {
    place(dx: -16mm)[*Q.#number* \ #text(8pt, kind)]
    body
  })
}

#let section(words) = block(sticky: true, above: 1.4em, strong(words))

#let masthead(title, size, version: 0) = {
  let name = text(17pt, weight: "bold", overhang: false, {
    // A long word may break anywhere rather than run off the page.
    show regex("\S{40,}"): word => word.text.clusters().map(box).join()
    title
  })
  if version == 0 { align(center, name) } else {
    let number = box(stroke: 1pt, inset: 7pt, align(center)[Version \ #text(30pt)[*#version*]])
    grid(columns: (1fr, auto), column-gutter: 5mm, align: horizon, name, number)
  }
  align(if version == 0 { center } else { left }, size.join(h(8mm)))
}

#let candidate = block(above: 1.8em, below: 1.2em, grid(
  columns: (auto, 3fr, auto, 2fr),
  column-gutter: 3mm,
  align: bottom,
  [Name], line(length: 100%, stroke: 0.5pt), [Roll number], line(length: 100%, stroke: 0.5pt),
))

#let answer-grid(version, types) = together({
  section[Answers, version #version]
  table(
    columns: (auto, 1fr) * 4,
    stroke: 0.4pt,
    align: horizon,
    inset: (x: 5pt, y: 9pt),
    ..for (n, kind) in types.enumerate(start: 1) { ([*#n* #text(7pt, kind)], []) },
  )
})
