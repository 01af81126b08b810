import sys

import pytest

from corpus.norms.norm import Norm
from corpus.norms.notation import STYLES, format_chain, parse_chain
from tests.real_data import needs_real_data
from tools.data import SCORERS, rows

CHAIN = "§ 307 Abs. 1 BGB, § 307 Abs. 2 Nr. 1 BGB, § 823 Abs. 1 Satz 1 BGB, § 26 EGZPO, § 31 SGB V"


@pytest.mark.parametrize(
    ("written", "plain"),
    [
        ("§ 823 Abs. 1 BGB, § 286 Abs. 1 Satz 1 ZPO", "§ 823 Abs. 1 BGB, § 286 Abs. 1 Satz 1 ZPO"),
        (
            "§ 113 Abs 5 S 1 VwGO, § 31 Abs 1 SGB 5 vom 21.06.2012",
            "§ 113 Abs. 5 Satz 1 VwGO, § 31 Abs. 1 SGB V vom 21.06.2012",
        ),
        ("§ 14 WoEigG, Art 6 MRK, EStG VZ 2010", "§ 14 WEG, Art. 6 EMRK, EStG VZ 2010"),
        ("BGB § 307 Abs. 1 Satz 1 Bg, Cf; ZPO § 286", "§ 307 Abs. 1 Satz 1 BGB, § 286 ZPO"),
        ("BGB § 133 B, § 157 Ga, § 242 Cd", "§ 133 BGB, § 157 BGB, § 242 BGB"),
        ("BGB §§ 133 B, 157 Ga; ZPO § 286 A", "§ 133 BGB, § 157 BGB, § 286 ZPO"),
        (
            "BGB § 307 Abs. 1, Abs. 2 Nr. 1, § 823 Abs. 1",
            "§ 307 Abs. 1 BGB, § 307 Abs. 2 Nr. 1 BGB, § 823 Abs. 1 BGB",
        ),
        (
            "BGB § 1,§ 2,, § 3 ZPO § 4;\r\n\r\nGG Art. 3 I",
            "§ 1 BGB, § 2 BGB, § 3 BGB, § 4 ZPO, Art. 3 Abs. 1 GG",
        ),
        ("BGB\n§ 1\n§ 2", "§ 1 BGB, § 2 BGB"),
        ("§ 1 BGB § 2 ZPO", "§ 1 BGB, § 2 ZPO"),
        ("§ 1 BGB i.V.m. § 2 ZPO und § 3 GVG", "§ 1 BGB, § 2 ZPO, § 3 GVG"),
        ("§ 1 BGB, ZPO § 2", "§ 1 BGB, § 2 ZPO"),
        ("<NORM>ZPO § 265 Abs. 2 Satz 1</NORM>", "§ 265 Abs. 2 Satz 1 ZPO"),
        ("StGB § 73 a.F.; § 73 StGB n. F.", "§ 73 StGB aF, § 73 StGB nF"),
        ("§ 150 Abs 1 aF VVG, §§ 129ff InsO", "§ 150 Abs. 1 VVG aF, §§ 129 ff. InsO"),
        ("Nr 2300 RVG-VV, RVG VV Nr. 7004", "Nr. 2300 VV RVG, Nr. 7004 VV RVG"),
        ("Verordnung (EG) Nr. 715/2007 Art. 5 Abs. 2", "Art. 5 Abs. 2 EGV 715/2007"),
        ("Art 160 SchKG CHE", "Art. 160 SchKG CHE"),
        ("823 I bgb", "§ 823 Abs. 1 BGB"),
        ("bgb 823 ii 1", "§ 823 Abs. 2 Satz 1 BGB"),
        ("823 bgb, 286 zpo", "§ 823 BGB, § 286 ZPO"),
        ("3 i gg", "Art. 3 Abs. 1 GG"),
        ("§ 3 GG", "Art. 3 GG"),
        ("§823bgb", "§ 823 BGB"),
        ("§ 100G ABS. 1 STPO", "§ 100g Abs. 1 StPO"),
        ("sgb 5 31", "§ 31 SGB V"),
        ("bgb 2018", "§ 2018 BGB"),
        ("§ 1 BGB, § 1 BGB", "§ 1 BGB"),
        ("Normenkette: § 1 BGB, ZPO§522ÄndG", "§ 1 BGB, ZPO§522ÄndG"),
        ("§§ 823 BGB, 7 StVG i.V.m. 115 Abs. 1 VVG", "§ 823 BGB, § 7 StVG, § 115 Abs. 1 VVG"),
        ("Art. 103 GG, 6 EMRK", "Art. 103 GG, Art. 6 EMRK"),
        ("- § 626 BGB\n• § 1 KSchG\n3. § 4 KSchG", "§ 626 BGB, § 1 KSchG, § 4 KSchG"),
        ("§§ 850cff ZPO, §§ 16ffaF VVG", "§§ 850c ff. ZPO, §§ 16 ff. VVG aF"),
        ("§ 66 Abs StGB", "§ 66 StGB"),
        ("§ 535 Bürgerliches Gesetzbuch (BGB)", "§ 535 BGB"),
        ("RVG VV Vorbem. 3, Nr. 3100, Vorbem. 4", "Vorbem. 3 VV RVG, Nr. 3100 VV RVG, Vorbem. 4 VV RVG"),
        ("SchVG 1899", "SchVG 1899"),
        ("KV GKG 1900", "Nr. 1900 KV GKG"),
        (" ,;\n", ""),
    ],
)
def test_a_chain_is_read_in_any_house_style_and_as_typed(written, plain):
    assert format_chain(parse_chain(written)) == plain


@pytest.mark.parametrize(
    ("style", "written"),
    [
        ("plain", CHAIN),
        ("juris", "§ 307 Abs 1 BGB, § 307 Abs 2 Nr 1 BGB, § 823 Abs 1 S 1 BGB, § 26 ZPOEG, § 31 SGB 5"),
        ("bgh", "BGB § 307 Abs. 1, Abs. 2 Nr. 1, § 823 Abs. 1 Satz 1; EGZPO § 26; SGB V § 31"),
        ("beck", "BGB § 307 Abs. 1, Abs. 2 Nr. 1, § 823 Abs. 1 Satz 1\nEGZPO § 26\nSGB V § 31"),
        (
            "lines",
            "BGB § 307 Abs. 1\nBGB § 307 Abs. 2 Nr. 1\nBGB § 823 Abs. 1 Satz 1\nEGZPO § 26\nSGB V § 31",
        ),
    ],
)
def test_a_chain_is_written_in_each_house_style(style, written):
    assert format_chain(parse_chain(CHAIN), style) == written


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize(
    "text", ["§ 73 StGB aF", "§ 15 EStG 2009 vom 18.12.2013", "§§ 129 ff. InsO", "Nr. 2300 VV RVG"]
)
def test_version_ff_and_fee_number_survive_a_round_trip(text, style):
    assert format_chain(parse_chain(format_chain(parse_chain(text), style))) == text


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize(
    "entry", ["Treu und Glauben", "§ 5 des Vertrags", "=1+1", "§ 823 BGB Haftung", "§ 9 Anlage", "§ 5"]
)
def test_what_is_no_norm_is_kept_as_written(entry, style):
    chain = parse_chain(f"§ 1 BGB; {entry}; § 2 ZPO")
    assert chain == (Norm("BGB", "1"), Norm(unparsed=entry), Norm("ZPO", "2"))
    assert parse_chain(format_chain(chain, style)) == chain


@needs_real_data
def test_printed_chains_hold_their_gold_norms(monkeypatch):
    monkeypatch.setattr(sys, "path", [str(SCORERS), *sys.path])
    from norms import norm_key

    decisions = rows("verdicts/train")
    whole = sum(
        set(map(norm_key, row["gold"])) <= {norm_key(norm.as_json()) for norm in parse_chain(row["chain"])}
        for row in decisions
    )
    assert whole / len(decisions) >= 0.98


@pytest.mark.parametrize(
    ("printed", "plain"),
    [
        ("ZPO § 42 § 44, § 45", "§ 42 ZPO, § 44 ZPO, § 45 ZPO"),
        ("ArbGG § 64 Abs. 1 Abs. 2 a", "§ 64 Abs. 1 ArbGG, § 64 Abs. 2a ArbGG"),
        ("StGB § 66 Abs. 1 Nr. 1 Nr. 2", "§ 66 Abs. 1 Nr. 1 StGB, § 66 Abs. 1 Nr. 2 StGB"),
        ("§ 89 Abs 1 Abs 1 FamFG", "§ 89 Abs. 1 FamFG"),
        ("Nr 2303 Nr 4 RVG-VV", "Nr. 2303 Nr. 4 VV RVG"),
        ("Art 229 § 5 BGBEG", "Art. 229 § 5 EGBGB"),
    ],
)
def test_a_missing_comma_makes_no_false_norm(printed, plain):
    assert format_chain(parse_chain(printed)) == plain


@pytest.mark.parametrize("style", STYLES)
def test_a_long_range_stays_one_norm(style):
    chain = parse_chain("§§ 305 bis 340 BGB, § 823 BGB, Art. 1 - 50 GG")
    assert [norm.following for norm in chain] == ["bis 340", "", "bis 50"]
    assert parse_chain(format_chain(chain, style)) == chain
