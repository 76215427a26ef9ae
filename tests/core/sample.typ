#import "/core/document.typ": badge, data, document, facts, note
#show: document.with(title: data.title, subtitle: "No. 42", operator: "Acme Checks", simulated: data.simulated)

#note(data.text)

= Details
#facts((..data.rows, ("Result", badge("Verified", tone: "good"))))

#pagebreak()
= Second page
