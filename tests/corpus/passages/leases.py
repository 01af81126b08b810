"""Fictional leases that share their clauses, for the tests of passages and of deviations."""

TOWNS = ["Aurich", "Bamberg", "Celle", "Dessau", "Bad Kreuznach", "Erfurt", "Fulda", "Gera"]
NAMES = ["Amsel", "Bussard", "Drossel", "Elster", "Fink", "Gimpel", "Habicht", "Kranich"]

NOTICE = "Der Mieter kann den Vertrag mit einer Frist von mindestens drei Monaten kündigen."
FORM = "Die Kündigung ist schriftlich an den Vermieter zu richten."
RETURN = "Die Wohnung ist nach § 546 Abs. 1 BGB geräumt und mit allen Schlüsseln zurückzugeben."
KEYS = "Verlorene Schlüssel werden auf Kosten des Mieters ersetzt, zum Beispiel durch den Hausmeister."
PETS = "Die Haltung von Kleintieren ist in der Wohnung zulässig."
LIABILITY = "Der Vermieter haftet nicht für Schäden an eingebrachten Sachen des Mieters."


def lease(number, *replacements):
    """Every third has its last two sentences the other way round. Replacements come in pairs."""
    rules = [LIABILITY, PETS] if number % 3 == 0 else [PETS, LIABILITY]
    rent = f"Die monatliche Grundmiete beträgt {500 + 10 * number} Euro."
    due = f"Sie ist erstmals am {number % 28 + 1}. März 2024 auf das Konto der Hausverwaltung "
    due += f"{NAMES[number % 8]} bei der örtlichen Sparkasse zu überweisen."
    court = (
        f"Gerichtsstand für alle Streitigkeiten aus diesem Vertrag ist das Amtsgericht {TOWNS[number % 8]}."
    )
    lines = [
        "§ 1 Miete",
        rent,
        due,
        court,
        "§ 2 Kündigung",
        NOTICE,
        FORM,
        RETURN,
        KEYS,
        "§ 3 Hausordnung",
        *rules,
    ]
    text = "\n".join(lines)
    for old, new in zip(replacements[::2], replacements[1::2], strict=True):
        assert old in text
        text = text.replace(old, new, 1)
    return text


def row(number, *replacements):
    return {
        "id": f"lease-{number}",
        "kind": "contract",
        "title": f"Mietvertrag {number}",
        "text": lease(number, *replacements),
    }
