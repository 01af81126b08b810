"""The words by which a full stop is judged."""

from corpus.text.patterns import words

# These stand before something, so their full stop ends no sentence.
LEADING_ABBREVIATIONS = words("""
    Abs Art Artt Az AZ Bd Beschl Bl Buchst Dr Fn Gz Halbs Hs Kap Nr Nrn Prof Rdn Rdnr RdNr Rn Rz Tz
    Unterabs Urt Vgl Ziff bspw bzgl bzw ca einschl entspr evtl gem ggf ggfs incl inkl insb insbes lit sog
    v vgl zzgl z.B d.h i.V.m i.S.d i.S.v i.H.v iSd iSv iHv iVm
""")

# These may also be a sentence's last word. Initials and words without a vowel need no entry.
ABBREVIATIONS = LEADING_ABBREVIATIONS | words("""
    ABl Abb Abschn Abt Alt Anh Anl Anm Apr Aufl Aug Ausg BAnz BGBl BStBl Bay Bearb Begr Bek Bekl Ber Beschw
    Bf Bro Co Corp Dez Dipl Dok Doppelbuchst Drs Drucks Ed Einf Einl Entsch Erg Erl Erw Fa Feb Febr Fig GABl
    GBl GMBl GVBl Ges Hrsg Inc Ing Jan Jul Jun Komm Lfg Lit Mio Mill MwSt NdsGVBl Nachw Nov Okt Pos Prot RGBl
    RegE Reg Rep Rev Rs Rspr Sen Sep Sept Slg Spiegelstr Stellv Tab Tel UAbs USt Urk VO Var Verf Vers Vol
    Vorb Vorbem Vors Zi Zif Anschl Bes Bez Verw Rechtspr Aktenz Ltd Mo Di Mi Do Sa So Fam Gem Veröff Zust
    aaO abgedr abl abw abzgl al allg amtl anl ausf betr bes bzw dens ders dgl ebd eig etc ev exkl geb gegr
    ggü grds hins inl jew jur kath krit lfd max med min mind monatl mtl nachf nat oec öff phil pol rd rer
    resp sen jun stellv stv teilw u.a ua unstr urspr usf usw veröff vorl zit zul zust zutr zw
""")

# Capitalised, these can only open a sentence: they are neither nouns nor names.
OPENERS = words("""
    Der Die Das Den Dem Des Ein Eine Einer Eines Einem Einen Kein Keine Keiner Keinen Keinem
    Er Sie Es Wir Ich Ihr Ihre Ihrer Ihren Ihrem Ihm Ihn Ihnen Man Sein Seine Seiner Seinen Seinem Uns
    Unser Unsere Dies Diese Dieser Dieses Diesem Diesen Jene Jener Jenes Jede Jeder Jedes Jedem Jeden Alle
    Allen Alles Beide Beides Beiden Solche Solches Deren Dessen Derartige Dasselbe Gleiches Entsprechendes
    Andere Anderes Anders Weitere Weiteres Letztere Letzteres Sämtliche Etwaige Etwas Nichts Einige Mehrere
    Wer Was Wie Wo Wann Warum Welche Welcher Welches Inwieweit
    Ab Am An Auf Aus Außer Bei Beim Bis Durch Für Gegen Gegenüber Im In Ins Mit Nach Neben Ohne Seit Trotz
    Um Unter Vom Von Vor Während Wegen Zu Zum Zur Über Zwischen Aufgrund Angesichts Anhand Ausweislich
    Entgegen Infolge Innerhalb Laut Mangels Ungeachtet Unbeschadet Entsprechend Ausgehend Abgesehen
    Aber Als Also Bevor Da Dass Daß Denn Doch Falls Indem Nachdem Ob Obwohl Oder Sobald Solange Soweit
    Sowohl Und Weder Weil Wenn Zwar Zumal Je
    Allein Auch Außerdem Bereits Bisher Bislang Dabei Dadurch Dafür Dagegen Daher Damit Danach Daneben Dann
    Daran Darauf Daraufhin Daraus Darin Darüber Darum Darunter Davon Dazu Demgegenüber Demnach Demzufolge
    Dementsprechend Dennoch Deshalb Deswegen Dort Ebenso Erst Ferner Gerade Gleichwohl Gleichzeitig Hier
    Hieran Hierauf Hieraus Hierbei Hierdurch Hierfür Hiergegen Hierin Hiermit Hiernach Hierüber Hiervon
    Hierzu Hingegen Hinzu Immerhin Indes Insbesondere Insgesamt Insoweit Inzwischen Jedoch Mithin Nicht
    Noch Nun Nur Schon Selbst Seitdem Seither So Sodann Somit Sonst Später Trotzdem Überdies Vorliegend
    Weiter Weiterhin Zudem Zugleich Zuletzt Zumindest Zunächst Zuvor Anschließend Ergänzend Unabhängig
    Maßgebend Entscheidend Unstreitig Zutreffend Bitte
    Ist Sind War Waren Wäre Sei Hat Haben Hatte Hätte Wird Werden Wurde Wurden Würde Kann Können Soll
    Sollte Sollten Muss Liegt Liegen Besteht Kommt Geht Gibt Gilt Fehlt Erfolgt Handelt
""")
