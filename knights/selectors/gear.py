"""Calculates the cost of repairing or replacing a knight's gear."""

from knights.selectors.knights import KnightState


def affordable_repair(knight: KnightState) -> int:
    price = knight.sheet.repair_price
    return min(knight.harm.wear, knight.purse // price) if price else knight.harm.wear


def kit_price(knight: KnightState) -> int:
    return sum((knight.sheet.goods | knight.particulars.goods).values())
