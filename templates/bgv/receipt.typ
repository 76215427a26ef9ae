#import "/core/document.typ": data, document, facts, note
#show: document.with(title: data.title, operator: data.operator, simulated: data.simulated, banner: data.banner)

#note[#text(size: 18pt, strong(data.amount)) #h(6pt) #data.amount_note]

#facts(data.paid)

= #data.issuer_heading
#facts(data.issuer)
