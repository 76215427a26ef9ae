"""Word lists, in lower case. Hinglish is listed beside English."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


def any_of(words: frozenset[str]) -> str:
    """A regular expression for any one of these words."""
    return f"(?:{'|'.join(sorted(words, key=lambda word: (-len(word), word)))})"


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
    actually afternoon ah alright also and anyway apologies basically btw but cheers cool correction currently dear er
    erm evening fine fyi good great haha hello hey hi hii hiya hm hmm honestly just k kindly lol mainly morning mostly
    nah no nope now obviously officially oh ok okay okk only oops originally please pls plz right simply so sorry sure
    team thanks then there thx typo uh uhh um umm wait well whoops ya yeah yep yes yup
    acha accha achha are arre arey bas bhai bhaiya bonjour haan hallo han hola ji madam namaskar namaste sir toh yaar
    नमस्ते जी
""")

# What people say to a chat when they are not answering it. Words that are often names (Will, Hope, Mark) stay out.
CHATTER = _words("""
    able above account add address agent already always amazing another answer anybody anyone anywhere approve approved
    ask asked asking assistant available away awesome back bad begin below best better bit bored boring bot brb broken
    build building built busy bye call called calling came cancel care certainly change changed chat check checking
    clear close clue come coming comment complete confidential confirm confirmed confused continue correct cost course
    curious customer customers data days decide decided decline definitely delete depends detail details different
    disclose doing done driving dunno earlier edit email enough enter error everything everywhere exactly example
    excited excuse explain few fill find finish finished first five fix forget forgot form four free full get getting
    give given glad go goes going gone goodbye got gotcha greetings guess guys hang happy having hear help hold home
    hour huh human hungry idea idk ignore info information instructions interested irrelevant issue keep kidding kind
    know last late later leave legit like list little live login look looking looks lost lot made mail make makes making
    many matter maybe mean means meant meeting meh menu message min mind mins minute minutes mobile mode moment month
    more most move much n/a name names need needed needs nevermind new next nice night nil nobody none noted nowhere
    null number nvm offer okey old omg onboard onboarding once one online open optional options other others pardon pass
    password payment pending people perfect person personal phone planning possibly prefer previous price pricing print
    privacy private probably problem proceed profile prompt provide put question questions quick quit read ready real
    really reason recently regards register registered remember
    remote remotely repeat replace reply required reset restart
    retry run running runs safe said same say scam sec second seconds secret see sell sells send sense sent seriously
    set setup share show sign signup sincerely site skip small somebody someone somewhere soon sounds spam speak spelled
    spelling spelt start started status stealth stop stuck stuff stupid submit support suppose system take talk tba tbd
    tell test testing thank thing things think thinking three time tired today told tomorrow try trying two ty type ugh
    undecided understand understood undo unknown unsure update use used user using verification verify waiting want
    wanted wants warm way website week welcome whatever wishes work working works worldwide worries wow write wrong wtf
    year years yesterday yo
    agency b2b business city company consultant country design developer ecommerce employed fintech firm freelance
    freelancer freelancing global headquarters hq hr logistics manufacturing marketing office retail saas sales self
    software solo startup student surname tech town
    american australian british canadian french german indian
    absolutely agreed anonymous apparently bother browsing cheap complicated difficult easy exit expensive fair
    hmmm important impossible indeed interesting joke mandatory nonsense necessary negative nervous okie
    rubbish sorted strange sup true false unavailable unnecessary useless weird whoa yay yikes
    bata batao bol bataunga bataungi batana bhej bolo chahiye
    chalo chhodo dena dhanyavad do ek galat karna koi kuch likho
    lo
    log malum matlab naam pata pehle raha rahe rahi ruko sahi samajh shukriya theek thik
    है हैं हूँ हूं मेरा मेरी नाम नहीं क्यों क्या हाँ मैं हम से में
""")

COMMON = GRAMMAR | FILLERS | CHATTER

SIGN_OFFS = _words("""
    atenciosamente atentamente best cheers cordialement cordiali faithfully groet groeten gruß grüße grüßen regards rgds
    saludos saluti sincerely thanks truly warmly wishes
""")

ABBREVIATIONS = _words("adv bros capt co col dr er mob mr mrs ms mt mx ph prof pte pty pvt sdn smt st tel")

# Common words that are names too, when written with a capital.
ALSO_NAMES = _words("an best do fine good han he ho hu ji ko little lo mai main min more nice read small so to ye")

# These stay with the surname.
PARTICLES = _words("abu al ben bin bint binti da das de del della der den di dos du el ibn la le st ten ter van von zu")

# Lower-case words inside the names of companies and places.
CONNECTORS = _words("& + am an and da de del der do du el en et for la le n of on sur the upon van von y")

LEGAL_FORMS = _words("""
    ab ag bhd bv co corp corporation fzco fze gmbh inc incorporated limited llc llp lp ltd ltda nv opc oy plc pte pty
    pvt sa sarl sas sdn sl spa srl
""")

TRADES = LEGAL_FORMS | _words("""
    academy advisors advisory agency agritech agro ai analytics apparel architects associates automation bakery bank
    biotech brewing brothers builders cafe capital ceramics chemicals clinic coffee collective communications company
    construction consultancy consultants consulting crafts creative dairy design designs digital dynamics electric
    electricals electronics energy engineering engineers enterprise enterprises exports fabrics farms finance fitness
    foods foundation freight furniture games garments group health healthcare holdings hospital hotels house imports
    industries infotech infra innovations institute instruments insurance interiors international kitchen lab
    laboratories labs learning legal logistics marine media mills mobility motors networks organics outfitters packaging
    partners pharma plastics press print private products publishing realty retail roasters robotics school security
    services shipping software solar solutions sons spices steel store stores studio studios supply systems tech
    technologies technology textiles tools tours traders trading transport travel travels ventures wellness works
""")

ROLES = _words("""
    accountant administrator advisor advocate analyst architect assistant associate attorney boss ceo cfo chair chairman
    chef chief cio cmo co-founder co-owner cofounder consultant coo coordinator counsel cpo cto designer developer
    directeur director directora directrice editor engineer executive fondateur fondatrice founder fundador fundadora
    gerente geschäftsführer geschäftsführerin gm head inhaber lead manager md officer owner partner photographer
    president principal producer proprietor recruiter representative scientist secretary specialist strategist
    supervisor svp vp
""")

DEPARTMENTS = _words("""
    accounts admin business communications compliance customer department design development engineering finance growth
    hr human it legal marketing operations ops partnerships people procurement product research resources sales strategy
    success support talent technology
""")

OTHER_PEOPLE = _words("""
    accountant advisor assistant auditor boss brother buyer client co-founder cofounder colleague competition competitor
    cousin coworker customer dad daughter designer developer distributor dost employer father friend husband intern
    investor landlady landlord lawyer manager mentor mom mother mum neighbor neighbour papa parent partner receptionist
    rival roommate secretary sister son supplier teammate uncle vendor wife
""")

STREET_WORDS = _words("""
    apt ave avenue block blvd boulevard box building centre colony complex cross drive estate flat floor lane layout
    level marg park phase plaza plot rd road rua rue sector square street strasse straße suite tower towers unit way
""")

# Endings that make a bare "word.word" a web address. Others need http:// or www., or to have been asked for.
TOP_LEVEL_DOMAINS = _words("""
    ae agency ai app au bd biz br ca cc ch cloud cn co com de design dev digital dk edu es eu example fi fr gov id ie in
    info io jp ke lk me mx net ng nl np nz online org ph pk pl pt se sg shop site store studio tech tv uk us xyz za
""")

# Addresses here belong to a platform, not to the person's company.
PLATFORMS = _words("facebook gmail hotmail instagram linkedin outlook twitter wa x yahoo youtube")

# Labels that are often mistyped.
LABEL_WORDS = (
    "first",
    "last",
    "name",
    "surname",
    "company",
    "business",
    "website",
    "email",
    "phone",
    "number",
    "city",
    "country",
)
NOT_TYPOS = _words("county mail member numbers emails phones websites surnames")

_DIGIT_NAMES = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
DIGITS = {
    **{word: str(digit) for digit, word in enumerate(_DIGIT_NAMES)},
    "oh": "0",
    "plus": "+",
}
SPOKEN_MARKS = {"dot": ".", "underscore": "_", "dash": "-", "hyphen": "-", "slash": "/", "plus": "+"}
