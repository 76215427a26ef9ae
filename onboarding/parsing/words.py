"""Word lists, in lower case. Hinglish is listed beside English."""

import re


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


def any_of(words: frozenset[str]) -> str:
    """A regular expression for any one of these words."""
    return f"(?:{'|'.join(map(re.escape, sorted(words, key=lambda word: (-len(word), word))))})"


# The words that hold a sentence together. They end a value.
GRAMMAR = _words("""
    a about after again all also although am an and any anything are aren't as at be because been before being both but
    by can can't cannot cant could couldn't did didn't didnt do does doesn't doesnt don't dont either else even ever
    for from had has hasn't have haven't havent he her here him his how i i'd i'll i'm i've if im in instead into is
    isn't isnt it it'll it's its itself just let let's lets me might mine must my myself near neither never no nor not
    nothing now of off on only or our ours out over please pls plz rather she should since so some something still than
    that that's thats the their them then there there's these they this those though till to too until up us very via
    was wasn't we we'd we'll we're we've were what what's whats when where which while who whose why with without won't
    wont would yet you you'll you're you've your yours u ur
    aap aapka aapko abhi apna aur baad bas bhi hai hain hamara hamare hamari hi ho hoon hu hum humara humari hun ka kab
    kaise kar karo ke ki ko kya kyu kyun kyon lekin liye mai main mein mera mere meri mujhe na nahi nahin nai nhi par pe
    se tha thi toh tum wala woh yaar ye yeh
""")

# Said before or after an answer, and no part of it.
FILLERS = _words("""
    accha acha achha actually afternoon ah alright also and anyway apologies are arey arre assalamualaikum bas basically
    bhai bhaiya bonjour btw but cheers cool correction currently day dear er erm evening fine fyi good great haan haha
    hallo han hello hey hi hii hiya hlo hlw hm hmm hola honestly ji just k kindly lol madam mainly morning mostly nah
    namaskar namaste namma no nope now obviously officially oh ok okay okies okk only oops originally par please pls plz
    pranam right salaam simply sir so sorry sure team thanks then there thx toh typo uh uhh um umm vanakkam
    vouchdesk wait well whoops ya yaar yeah yep yes yup जी नमस्ते
""")

# What people say to a chat when they are not answering it. Unlike the lexicon's words, these are no names even with
# a capital, so words that often are (Will, Hope, Mark) stay out.
CHATTER = _words("""
    able above absolutely account add address agency agent agreed already always amazing american anonymous another
    answer anybody anyone anywhere apparently approve approved ask asked asking assistant australian available away
    awesome b2b back bad begin below best better bit bored boring bot bother brb british broken browsing build building
    built business busy bye call called calling came canadian cancel care certainly change changed chat cheap check
    checking city clear close clue come coming comment company complete complicated confidential confirm confirmed
    confused consultant continue correct cost country course curious customer customers data days decide decided decline
    definitely delete depends design detail details developer different difficult disclose district doing done driving
    dunno earlier easy ecommerce edit email employed enough enter error everything everywhere exactly example excited
    excuse exit expensive explain fair false few fill find finish finished fintech firm first five fix forget forgot
    form four free freelance freelancer freelancing french full german get getting give given glad global go goes going
    gone goodbye got gotcha greetings guess guys hang happy having headquarters hear help hmmm hold home hour hq hr huh
    human hungry idea idk ignore important impossible indeed indian info information instructions interested interesting
    irrelevant issue joke keep kidding kind know last late later leave legit like list little live login logistics look
    looking looks lost lot made mail make makes making mandatory manufacturing many marketing matter maybe mean means
    meant meeting meh menu message min mind mins minute minutes mobile mode moment month more most move much n/a name
    names necessary need needed needs negative nervous nevermind new next nice night nil nobody none nonsense noted
    nowhere null number nvm offer office okey okie old omg onboard onboarding once one online open optional options
    other others pardon pass password payment pending people perfect person personal phone planning possibly prefer
    previous price pricing print privacy private probably problem proceed profile prompt provide put question questions
    quick quit read ready real really reason recently regards register registered remember remote remotely repeat
    replace reply required reset restart retail retry rubbish run running runs saas safe said sales same say scam sec
    second seconds secret see self sell sells send sense sent seriously set setup share show sign signup sincerely site
    skip small software solo somebody someone somewhere soon sorted sounds spam speak spelled spelling spelt start
    started startup status stealth stop strange stuck student stuff stupid submit sup support suppose surname system
    take talk tba tbd tech tell test testing thank thing things think thinking three time tired today told tomorrow town
    true try trying two ty type ugh unavailable undecided understand understood undo unknown unnecessary unsure update
    use used useless user using verification verify waiting want wanted wants warm way website week weird welcome
    whatever whoa wishes work working works worldwide worries wow write wrong wtf yay year years yesterday yikes yo
""")

HINGLISH = _words("""
    aage aaj aapki abb agar aisa apne apni baare baat badal badlo bahut banao bata bataiye batana batao batata
    batati bataunga bataungi bhaiyya bhej bhejo bilkul bol bolo bolte bula bulao bulate chahiye chal chalata chalati
    chalega chalo chalta chalti chhodo dekh dekho dena dhanyavad dijiye do dukaan dunga dungi ek filhal fir galat
    gayi haa haanji hamein hoga hogi hota humko idhar iska isko jagah jaldi kaam kaha kahan kal kardo karein
    karke karna karta karte karti kaun kehte kijiye kis kiska kitna kiya koi krdo kuch lena likh likha likhiye likho lo
    log malum matlab mujhko naam nayi ne pata pehle phir pura purana raha rahe rahi rakho rehta rehte rehti ruk
    ruko sab sahi sakta sakte samajh shukriya sirf suno theek thik thoda tumhara usko wahi waise wale yaha yahan
    yahi का की के को छोड़ें नाम मेरा मेरी
""")

# Devanagari has no capitals to set a name apart. Respelt as Hinglish, the words around one are read by the same rules.
# Words that are often part of a name, such as का and अपना, stay out.
_IN_DEVANAGARI = """
    aap आप, abhi अभी, banao बनाओ बनाएँ बनाएं बनानी बनाना, bhi भी, chahiye चाहिए, form फ़ॉर्म फॉर्म, haan हाँ हां, hai है,
    hain हैं, hoon हूँ हूं, hum हम, kaise कैसे, karna करना करनी, karo करो करें कीजिए, kya क्या, kyun क्यों, main मैं,
    mein में, mujhe मुझे, nahi नहीं, profile प्रोफ़ाइल प्रोफाइल, register रजिस्टर, se से, setup सेटअप, yeh यह ये
"""
AS_HINGLISH = {each: word for word, *spellings in map(str.split, _IN_DEVANAGARI.split(",")) for each in spellings}

COMMON = GRAMMAR | FILLERS | CHATTER | HINGLISH | frozenset(AS_HINGLISH)

# What may stand just before a value that is being given: "put me down as", "my passport says".
INTRODUCING = _words("""
    : = am are as be called enter is it's its just mai main me mujhe named note now prefer put read reads say says
    spelled spelt that try type under write
""")
RECORDING = _words("add call change correct fix go keep make replace set take update use")  # verbs that give a detail
# What may stand just after one: "Ronit works", "Ronit kehte hain".
NAMING = _words("bol bolte bulate hai hi hoon hu hun kehte likho naam only works")
# What ties a person to a company or place of their own: "our workshop in", "I work for", "we started". Any other
# English noun or verb there makes it a passing mention: "a stall in", "I consult for", "we accept".
BELONGING = _words("""
    address base based behalf branch brand build building built business called centre change city co-founded cofounded
    country created employed enter entity everything established factory farm filling firm formed found founded go goes
    head headquartered headquarters home hq incorporated instead launch launched lead live lives living located location
    look made make manage manufacture moved name named office offices onboard onboarding operate operates operating
    operations organisation organization outfit own owned place plant practice premises profile put register registered
    registering registration relocated replace represent run running runs set settled setup shifted shop sign signing
    sit sits situated speaking chatting talking
    start started startup stay staying stays taxes team town trade unit venture village warehouse work
    working workshop
""")
DEALINGS = _words("freelance freelancer freelancing resell reseller")  # the lexicon has no nouns or verbs for these
HINDI_POSTPOSITIONS = _words("ka ke ki ko me mein ne se")

# Proper names that come up in passing.
NOT_DETAILS = _words("""
    aadhaar ai android april august chatgpt christmas december diwali english facebook february friday gmail google gst
    hindi id instagram iphone january july june linkedin march monday november october otp outlook pan saturday
    september sunday thursday tuesday vouchdesk wednesday whatsapp
""")

SIGN_OFFS = _words("""
    atenciosamente atentamente best cheers cordialement cordiali faithfully groet groeten gruß grüße grüßen regards rgds
    saludos saluti sincerely thanks truly warmly wishes
""")


# Common words that are names too. Those in the lists above count only when written with a capital.
ALSO_NAMES = _words("""
    an badal bass best day do french han happy he ho house hu hung ji kal kar ko little lo mai main may mills min more
    nice par price read said sang small so soo steel sung to veer will won yaa ye
""")

# First names that the lexicon has as ordinary words. They tell "john brown" from "job search".
GIVEN_NAMES = _words("""
    amber art bill bob brook carol chase chuck cliff crystal daisy dale dawn dean drew earl faith frank gene glen grace
    grant guy harry hazel heather holly hope hunter iris ivy jack jade jay jean jimmy joe john josh joy ken lily mark
    martin mason matt max mike miles nick olive pat pearl penny peter ray rich rick rob robin rose ruby sally sandy
    sue summer sunny ted terry tom tony victor violet wade warren
""")

# The name after one of these is somebody else's.
RELATIONS = _words("c/o d/o h/o s/o w/o पत्नी पिता पुत्र पुत्री सुपुत्र") | {"care of", "daughter of", "son of", "wife of"}

# These stay with the surname.
PARTICLES = _words("abu al ben bin bint binti da de del della den der di dos du el ibn la le st ten ter van von zu")

# Lower-case words inside the names of companies and places.
CONNECTORS = _words("& + am an and da de del der do du el en et for la le n of on sur the upon van von y")

LEGAL_FORMS = _words("""
    ab ag bhd bv co corp corporation fzco fze gmbh inc incorporated kk lda limited llc llp lp ltd ltda nv opc oy plc pte
    pty pvt sa sarl sas sdn sl spa srl लिमिटेड
""")

TRADES = LEGAL_FORMS | _words("""
    academy advisors advisory agency agritech agro ai analytics apparel architects associates automation bakery bank
    biotech boutique brewing brothers builders cafe cakes capital caterers catering ceramics chemicals clinic coffee
    collective communications company construction consultancy consultants consulting crafts creative dairy design
    designs digital dynamics electric electricals electronics energy engineering engineers enterprise enterprises
    exports fabrics farms finance fitness foods foundation freight furniture games garments group handicrafts health
    healthcare holdings hospital hotels house imports industries infotech infra innovations institute instruments
    insurance interiors international jewellers kitchen lab laboratories labs learning legal logistics marine media
    mills mobility motors networks organics outfitters packaging partners pharma pharmacy plastics press print private
    products publishing realty restaurant retail roasters robotics salon school security services shipping software
    solar solutions sons spices steel store stores studio studios supply sweets systems tech technologies technology
    textiles tools tours traders trading transport travel travels ventures wellness works
""")

ROLES = _words("""
    acca accountant administrator advisor advocate analyst architect assistant associate attorney boss ceo cfa cfo chair
    chairman chef chief cio cmo co-founder co-owner cofounder consultant coo coordinator counsel cpa cpo cto designer
    developer directeur director directora directrice editor engineer executive fca fondateur fondatrice founder
    fundador fundadora gerente geschäftsführer geschäftsführerin gm head inhaber lead llb manager mba mbbs md officer
    owner partner phd photographer president principal producer proprietor recruiter representative scientist secretary
    signatory specialist strategist supervisor svp vp
""")

DEPARTMENTS = _words("""
    accounts admin business communications compliance customer department design development engineering finance growth
    hr human it legal marketing operations ops partnerships people procurement product research resources sales strategy
    success support talent technology
""")

OTHER_PEOPLE = _words("""
    accountant advisor assistant auditor aunt bhabhi biwi boss boyfriend brother buyer chacha child client co-founder
    cofounder colleague competition competitor contractor cousin coworker customer dad daughter designer developer
    distributor dost driver employer father fiance fiancee friend girlfriend grandfather grandmother husband in-law
    intern investor kid landlady landlord lawyer manager mentor mom mother mum neighbor neighbour nephew niece pa papa
    parent partner pati patni receptionist relative retailer rival roommate secretary sister son spouse supplier
    teammate tenant uncle vendor wholesaler wife
""")

STREET_WORDS = _words("""
    apt ave avenue block blvd boulevard box building centre colony complex cross drive estate flat floor lane layout
    level marg park phase plaza plot rd road rua rue sector square strasse straße street suite tower towers unit way
""")

# Endings that make a bare "word.word" a web address. Others need http:// or www., or to have been asked for.
TOP_LEVEL_DOMAINS = _words("""
    ae agency ai app au bd biz br ca cc ch cloud cn co com de design dev digital dk edu es eu example fi fr gov id ie in
    info io jp ke lk me mx net ng nl np nz online org ph pk pl pt se sg shop site store studio tech tv uk us xyz za
""")

# Addresses here belong to a platform, not to the person's company.
PLATFORMS = _words("facebook gmail hotmail instagram linkedin outlook twitter wa x yahoo youtube")

SHORTHAND = {"frm": "from", "iam": "i am", "nam": "naam", "nmae": "name", "nme": "name"}

# Labels that are often mistyped.
LABEL_WORDS = sorted(_words("business city company country email first last name number phone surname website"))

_DIGIT_NAMES = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
DIGITS = {
    **{word: str(digit) for digit, word in enumerate(_DIGIT_NAMES)},
    "oh": "0",
    "plus": "+",
}
SPOKEN_MARKS = {"dot": ".", "underscore": "_", "dash": "-", "hyphen": "-", "slash": "/", "plus": "+"}
