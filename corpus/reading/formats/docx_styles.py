"""What Word's styles and lists make of a paragraph or a run."""

from collections import defaultdict
from dataclasses import replace
from functools import cache
from typing import Any

from corpus.reading.formats.numbering import Level, ListCounter
from corpus.reading.formats.printout import Look
from corpus.reading.formats.xml import Element, name_of

_STYLE_DEPTH = 12
_SWITCHES = {"vanish": "hidden", "strike": "struck", "dstrike": "struck", "b": "bold"}
_LEAST_RISE = 4  # half-points


def setting_of(element: Element | None, path: str = ".", name: str = "val") -> str | None:
    """A setting of Word's, in the namespace of either its strict or its usual format."""
    found = element.find(path) if element is not None else None
    return None if found is None else found.get(f"{found.tag.partition('}')[0]}}}{name}")


def integer(written: str | None, default: int) -> int:
    return int(written) if written and written.isdecimal() and len(written) < 9 else default


def is_on(switch: Element | None) -> bool:
    return switch is not None and setting_of(switch) not in ("0", "false", "off")


class WordStyles:
    def __init__(self, styles: Element) -> None:
        self.by_id = {setting_of(style, name="styleId"): style for style in styles.iter("{*}style")}
        self.lineage = cache(self._lineage)
        self.names = cache(self._names)
        self._stated = cache(self._stated_by)

    def look(self, properties: Element | None, paragraph_style: str | None) -> Look:
        """A run's own settings count before its style's, and those before its paragraph's style's."""
        stated = self._stated(paragraph_style)
        if properties is not None:
            stated = stated | self._stated(setting_of(properties, "{*}rStyle")) | _stated_in(properties)
        return Look(**stated)

    def _lineage(self, style_id: str | None) -> list[Element]:
        """The style, then those that it is based on."""
        found: list[Element] = []
        while style_id and style_id in self.by_id and len(found) < _STYLE_DEPTH:
            found.append(self.by_id[style_id])
            style_id = setting_of(found[-1], "{*}basedOn")
        return found

    def _names(self, style_id: str | None) -> str:
        names = (setting_of(style, "{*}name") or "" for style in self.lineage(style_id))
        return " ".join(names) or style_id or ""

    def _stated_by(self, style_id: str | None) -> dict[str, Any]:
        stated: dict[str, Any] = {}
        for style in reversed(self.lineage(style_id)):
            for properties in style.iterfind("{*}rPr"):
                stated |= _stated_in(properties)
        return stated


def _stated_in(properties: Element) -> dict[str, Any]:
    stated: dict[str, Any] = {}
    for setting in properties:
        name = name_of(setting)
        if name in _SWITCHES:  # Word writes both kinds of stroke, with the unused one switched off
            stated[_SWITCHES[name]] = stated.get(_SWITCHES[name], False) or is_on(setting)
        elif name == "vertalign":
            stated["raised"] = stated.get("raised", False) or setting_of(setting) == "superscript"
        elif name == "position" and integer(setting_of(setting), 0) >= _LEAST_RISE:
            stated["raised"] = True
        elif name == "rfonts" and (font := setting_of(setting, name="ascii")):
            stated["font"] = font
    return stated


class WordLists:
    """Word's lists. Those made from one definition count on together unless one says to start anew."""

    def __init__(self, numbering: Element) -> None:
        self.definitions = {setting_of(d, name="abstractNumId"): d for d in numbering.iter("{*}abstractNum")}
        self.lists = {setting_of(num, name="numId"): num for num in numbering.iter("{*}num")}
        self.opened: dict[str, tuple[ListCounter, dict[int, Level], dict[str | None, int]]] = {}
        self.counters: dict[Element, ListCounter] = defaultdict(ListCounter)

    def label(self, settings: list[Element], styles: list[Element]) -> str:
        def setting(path: str) -> str | None:
            return next((value for source in settings if (value := setting_of(source, path))), None)

        number = setting("{*}numPr/{*}numId")
        if number is None or number not in self.lists:
            return ""
        if number not in self.opened:
            self.opened[number] = self._open(self.lists[number])
        counter, levels, by_style = self.opened[number]
        style = setting_of(styles[0], name="styleId") if styles else ""
        depth = integer(setting("{*}numPr/{*}ilvl"), by_style.get(style, 0))
        return counter.next_label(levels, depth) if depth in levels else ""

    def _open(self, num: Element) -> tuple[ListCounter, dict[int, Level], dict[str | None, int]]:
        definition = self.definitions.get(setting_of(num, "{*}abstractNumId"), num)
        if link := setting_of(definition, "{*}numStyleLink"):
            linked = (d for d in self.definitions.values() if setting_of(d, "{*}styleLink") == link)
            definition = next(linked, definition)
        counter, levels, by_style = self.counters[definition], {}, {}
        for level in (*definition.iter("{*}lvl"), *num.iter("{*}lvl")):
            depth = integer(setting_of(level, name="ilvl"), 0)
            style, start = (
                setting_of(level, "{*}numFmt") or "decimal",
                integer(setting_of(level, "{*}start"), 0),
            )
            levels[depth] = Level(setting_of(level, "{*}lvlText") or "", style, start)
            by_style[setting_of(level, "{*}pStyle")] = depth
        for override in num.iter("{*}lvlOverride"):
            depth = integer(setting_of(override, name="ilvl"), 0)
            if depth in levels and (start_anew := setting_of(override, "{*}startOverride")):
                levels[depth] = replace(levels[depth], start=integer(start_anew, 1))
                counter.restart(depth)
        return counter, levels, by_style
