"""Writes the container of Outlook messages and old Office files ([MS-CFB]), with small streams only."""

import struct

SECTOR, MINI_SECTOR = 512, 64
END, FREE, TABLE = 0xFFFFFFFE, 0xFFFFFFFF, 0xFFFFFFFD


def compound_file(tree: dict) -> bytes:
    """`tree` maps names to bytes, or to further such trees."""
    entries: list[list] = [["Root Entry", 5, FREE, FREE, 0, 0]]  # name, kind, sibling, child, start, size
    small, small_table = bytearray(), []

    def add(parent: list, members: dict) -> None:
        for name, content in members.items():
            entries.append(entry := [name, 1, parent[3], FREE, 0, 0])
            parent[3] = len(entries) - 1
            if isinstance(content, dict):
                add(entry, content)
            else:
                entry[1], entry[4], entry[5] = (
                    2,
                    _append(small, small_table, content, MINI_SECTOR),
                    len(content),
                )

    add(entries[0], tree)
    body, table = bytearray(SECTOR), [TABLE]
    entries[0][4:] = _append(body, table, small, SECTOR), len(small)
    small_table_at = _append(body, table, _numbers(small_table), SECTOR)
    directory_at = _append(body, table, b"".join(_entry(*entry) for entry in entries), SECTOR)
    body[:SECTOR] = _numbers(table)
    header = bytes.fromhex("d0cf11e0a1b11ae1") + struct.pack(
        "<16x5H10x8I", 0x3E, 3, 0xFFFE, 9, 6, 1, directory_at, 0, 4096, small_table_at, 1, END, 0
    )
    return header + _numbers([0])[: SECTOR - len(header)] + bytes(body)


def _append(body: bytearray, table: list[int], content: bytes, size: int) -> int:
    first, count = len(table), max(-(-len(content) // size), 1)
    body += content.ljust(count * size, b"\0")
    table += [*range(first + 1, first + count), END]
    return first


def _numbers(table: list[int]) -> bytes:
    return struct.pack(f"<{len(table)}I", *table).ljust(SECTOR, b"\xff")


def _entry(name, kind, sibling, child, start, size) -> bytes:
    written = name.encode("utf-16-le")
    return struct.pack(
        "<64sHBB3I36xIQ", written, len(written) + 2, kind, 1, FREE, sibling, child, start, size
    )
