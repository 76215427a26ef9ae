#import "/core/document.typ": data, document, muted
#show: document.with(title: data.title, subtitle: data.subtitle, operator: data.operator)

#for section in data.sections {
  // A claim carries its source's number only where the section has several.
  let mark(source) = if section.sources.len() > 1 { super(typographic: false, text(fill: muted, " [" + str(source.number) + "] ")) }
  let claims = section.claims.map(claim => [#claim.text#mark(claim.source)])
  let sources = section.sources.map(source => {
    mark(source)
    if source.url == none { source.label } else { link(source.url, source.label) }
  })
  let is_long = section.claims.map(claim => claim.text.len() + 100).sum(default: 0) > 1500
  block(above: 2.2em, breakable: is_long, {
    heading[#section.number. #section.title]
    if claims.len() == 0 {
      text(fill: muted, data.unknown)
    } else {
      if section.is_prose { par(claims.join[ ]) } else { list(..claims) }
      block(above: 1em, text(size: 8pt, fill: muted)[#data.source #sources.join[ · ]])
    }
  })
}
