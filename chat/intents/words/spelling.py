"""Other ways to write a word."""

# Each entry is "what is meant: how people type it". Apostrophes are gone by then.
_SHORTHAND = """
    : a an the
    do not: dont dnt donot; does not: doesnt; did not: didnt; is not: isnt aint; are not: arent; was not: wasnt
    can not: cant cannot; could not: couldnt; will not: wont; would not: wouldnt; should not: shouldnt
    have not: havent; has not: hasnt; not: nt; i am: im; i have: ive; i would: id; we have: weve; we would: wed
    it is: its; that is: thats; there is: theres; here is: heres; you are: youre; you have: youve; let us: lets
    everything is: everythings; nothing is: nothings; what is: whats wats; where is: wheres; how is: hows
    we are: were; i will: ill; it will: itll; that will: thatll
    check: chek chk chck; bgv: bvg bgvs; talk: tlk; nothing: nothin
    who is: whos; what: wat wht wot; when: wen whn; how: hw; you: u; your: ur; are: r; and: n nd; but: bt
    want to: wanna; give me: gimme; let me: lemme; i do not know: idk dunno; never mind: nevermind nvm
    please: pls plz plss plzz pl kindly; thanks: thx thanx thnx thnks ty tq thankyou; because: coz cuz bcoz
    human: hooman; ok: dokie okay okey okie oki okk k kk; good: gud gd
    great: gr8; looks: luks lks; help: hlp halp; about: abt
    someone: somebody anyone anybody sm1; number: num; information: info
    nahi: nahin nhi nai nahee nhin नहीं नही; haan: haa han hn हाँ हां; hai: h hain hei hy है हैं; ji: jee जी
    theek: thik thk teek tik ठीक; sahi: shi सही; galat: glt गलत; accha: acha achha achcha acchi achi
    sab: sb सब; kar: kr; karo: kro करो; karna: krna; karni: krni; karu: karun karoon kru; kar do: kardo krdo
    karwana: karvana krwana karana karwani karvani karani; chahiye: chaiye chahie chahye; mujhe: muje mjhe
    kya: kia; kaise: kese kaisey kse; kyun: kyu kyon; kahan: kaha kidhar; kaun: kon; ye: yeh; raha: rha rahi rhi
    gaya: gya gayi gyi; hua: hui; badhiya: badiya badia; rehne: rahne; insaan: insan; samajh: samjh smjh samaj समझ
    mujhe: मुझे; mera: मेरा; meri: मेरी; mere: मेरे; apna: अपना; apni: अपनी; hamari: हमारी हमारा; ye: ये यह; aap: आप
    ka: का; ki: की; ke: के; ko: को; se: से; mein: में; liye: लिए; aur: और; lekin: लेकिन; bas: बस; ab: अब; abhi: अभी
    kar: कर; karna: करना; karni: करनी; karu: करूं करूँ; karwana: करवाना कराना करवानी करानी; karao: कराओ करवाओ; de: दो
    dijiye: दीजिए दीजिये; kijiye: कीजिए करें; chahiye: चाहिए चाहिये; mat: मत; koi: कोई; kuch: कुछ; kisi: किसी; ho: हो
    kya: क्या; kaise: कैसे; kyun: क्यों; kab: कब; kahan: कहाँ कहां; kaun: कौन; kitna: कितना; tak: तक; baad: बाद
    raha: रहा रही; gaya: गया गई; hua: हुआ; hoga: होगा; batao: बताओ बताइए; baat: बात; insaan: इंसान
    aage: आगे; badho: बढ़ो बढ़िए
    bilkul: बिल्कुल बिलकुल; bahut: बहुत; badhiya: बढ़िया; accha: अच्छा अच्छी; bekar: बेकार; manzoor: मंज़ूर मंजूर
    badal: बदल; badlo: बदलो; badlav: बदलाव; hata: हटा; hatao: हटाओ; jod: जोड़; naam: नाम; band: बंद; rok: रोक
    radd: रद्द; madad: मदद; jaanch: जांच जाँच; naukri: नौकरी; dukaan: दुकान; thanks: धन्यवाद शुक्रिया; ok: ओके
    save: सेव; approve: अप्रूव; cancel: कैंसल कैंसिल; status: स्टेटस; report: रिपोर्ट; agent: एजेंट; upload: अपलोड
    company: कंपनी कम्पनी; business: बिज़नेस बिजनेस व्यापार; register: रजिस्टर; registration: रजिस्ट्रेशन पंजीकरण
    profile: प्रोफाइल प्रोफ़ाइल; background: बैकग्राउंड; verification: वेरिफिकेशन सत्यापन; verify: वेरीफाई; check: चेक
"""
SHORTHAND = {
    typed: meant.split()
    for entry in _SHORTHAND.strip().replace("\n", ";").split(";")
    for meant, spellings in [entry.split(":")]
    for typed in spellings.split()
}

# Real words and names one slip away from a word that matters. They are never corrected.
_LOOKALIKES = """
    cancer chancel cancelled canceled cancels statue statues states stratus stats humna humane stoop steep stopped
    quite quiet approver approval contract content conform collect connect expect except exact prefect
    verity variety resort report restate resent resign resister provide provides provider assistant assistants terminal
    terminals terminator withdrew noting hardy summit garage lonely lively accent acceptance confined conferred supper
    certain certainty absolute definite impression excellence excelled reflecting repeating reacting respecting discord
    pleaded finnish finalist fanatic indexed greta hana mats carp screaming screwing venting assuring
    chance chances charge charges charged office offices
"""
LOOKALIKES = frozenset(_LOOKALIKES.split())
