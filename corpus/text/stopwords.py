"""Function words, which say little about what a sentence is about. Spelled as `str.casefold` gives them."""


def words(listing: str) -> frozenset[str]:
    return frozenset(listing.casefold().split())


GERMAN = words("""
    ab aber alle allem allen aller alles als also am an andere anderem anderen anderer anderes ans auch auf
    aus bei beim bin bis da dabei dadurch dafür daher damit dann daran darauf daraus darin darüber das dass
    davon dazu dem den denen denn der deren des dessen die dies diese diesem diesen dieser dieses doch dort
    durch ein eine einem einen einer eines er es etwa etwas für gegen gewesen habe haben hat hatte hatten
    hätte hier ich ihm ihn ihnen ihr ihre ihrem ihren ihrer ihres im in indem ins ist jede jedem jeden jeder
    jedes jedoch jene jenem jenen jener jenes kann kein keine keinem keinen keiner keines können könnte man
    mit muss müssen nach nicht nichts noch nun nur ob oder ohne sehr sei seien sein seine seinem seinen
    seiner seines selbst sich sie sind so solche solchem solchen solcher solches soll sollen sollte sondern
    sowie über um und uns unser unsere unserem unseren unserer unseres unter vom von vor während war waren
    wäre was weil welche welchem welchen welcher welches wenn wer werde werden wie wieder wir wird wo worden
    wurde wurden würde zu zum zur zwar zwischen
""")
ENGLISH = words("""
    a about after all also an and any are as at be been before being between both but by can could did do
    does each for from had has have he her his if in into is it its may must no nor not of on only or other
    our shall she should so such than that the their them then there these they this those through to under
    upon was we were what when where which while who whom will with would you your
""")
FRENCH = words("""
    à au aux avec c ce ces cet cette d dans de des doit dont du elle elles en entre est et été être il ils l
    la le les leur leurs lui mais n ne ni nous on ont ou où par pas peut pour qu que qui s sa sans se sera
    ses si soit son sont sous sur tous tout toute toutes un une vous y
""")
ITALIAN = words("""
    a ad agli ai al all alla alle che chi ci come con cui d da dal dall dalla degli dei del dell della delle
    deve di e è ed essere gli ha hanno i il in l la le lo loro ma nei nel nell nella non o ogni per può
    quale questa questo se si sia sono su sua sul sulla suo tale tra un una uno
""")

BY_LANGUAGE = {"de": GERMAN, "en": ENGLISH, "fr": FRENCH, "it": ITALIAN, "none": frozenset[str]()}
