"""The shop: a shelf for each rarity, a shelf of the player's items to sell, and the way back to lane."""

from math import floor
from typing import Literal, NamedTuple

from django.utils.safestring import SafeString
from django.utils.translation import gettext
from msgspec.structs import replace

import engine
from engine import Patch, Side, View
from engine.model import Champion, fixed, points, slots_taken
from matches import story
from matches.screen.fragments import fill_template, joined, render, render_cached
from matches.screen.stat_changes import Change, stat_changes


class Refusal(NamedTuple):
    label: str
    text: str


class Offer(NamedTuple):
    item: str
    display: story.ItemDisplay
    price: int
    owned: int
    changes: tuple[Change, ...]
    refusal: Refusal | None = None

    @property
    def gist(self) -> str:
        return self.display.tip.text.replace("\n", " · ")


def base(language: str, view: View, side: Side, deals: int) -> SafeString:
    """`deals` counts the player's purchases, sales and undos in this match."""
    patch, me = view.patch, view.team(side).champion
    if not engine.is_shopping(view, side):
        return render("parts/shop.html#returning", turns=me.away)

    balance, buyable = patch.balance, engine.buyable(view, side)
    offers = {
        item: _to_buy(language, patch, me, item, is_buyable=item in buyable)
        for item in sorted(balance.shop_items, key=lambda item: balance.items[item].price)
    }
    shelves: dict[int, list[Offer]] = {}
    for offer in offers.values():
        shelves.setdefault(offer.display.tier, []).append(offer)
    basket = engine.recommended_basket(view, side)
    return render(
        "parts/shop.html#shop",
        gold=floor(points(me.gold)),
        deal=deals + 1,
        can_undo=bool(me.receipts),
        shelves=[
            (
                tier,
                shelf[0].display.rarity,
                sum(not offer.refusal for offer in shelf),
                [
                    _row(language, "stock", offer, deals + 1, suggested=offer.item in basket)
                    for offer in shelf
                ],
            )
            for tier, shelf in sorted(shelves.items())
        ],
        own=[
            _row(language, "own", _to_sell(language, patch, me, item), deals + 1)
            for item in dict.fromkeys(me.items)
        ],
        slots=(slots_taken(balance, me.items), balance.inventory_slots),
        basket=[(offers[item].display, basket.count(item)) for item in dict.fromkeys(basket)],
        basket_price=sum(offers[item].price for item in basket),
    )


def item_icon(language: str, display: story.ItemDisplay) -> SafeString:
    looks = story.ItemDisplay(story.Tip("", ""), display.icon, display.is_drawn, display.tier)
    return render_cached(language, "item_icon.html", display=looks)


def _row(
    language: str, shelf: Literal["stock", "own"], offer: Offer, deal: int, *, suggested: bool = False
) -> SafeString:
    display, refusal = offer.display, offer.refusal
    about = fill_template(
        language,
        "parts/shop.html#about",
        shelf=shelf,
        item=offer.item,
        icon=item_icon(language, display),
        name=display.tip.name,
        text=display.tip.text,
        gist=offer.gist,
        penalty=display.penalty,
        tier=display.tier,
        rarity=display.rarity,
        suggested=suggested,
        changes=joined(
            fill_template(language, "parts/shop.html#change", **each._asdict()) for each in offer.changes
        ),
        refusal=refusal and refusal.text,
    )
    return fill_template(
        language,
        "parts/shop.html#to-buy" if shelf == "stock" else "parts/shop.html#to-sell",
        about=about,
        item=offer.item,
        deal=deal,
        name=display.tip.name,
        price=offer.price,
        refusal=refusal and refusal.label,
        owned=(shelf == "stock" or offer.owned > 1) and offer.owned,
    )


def _to_buy(language: str, patch: Patch, me: Champion, item: str, *, is_buyable: bool) -> Offer:
    """If the champion owns an item of the same group, the stat changes are those of replacing it."""
    numbers = patch.balance.items[item]
    rivals = [each for each in me.items if numbers.group and patch.balance.items[each].group == numbers.group]
    kept = tuple(each for each in me.items if each not in rivals)
    rival_name = story.item_display(language, patch, rivals[0]).tip.name if rivals else None
    return Offer(
        item,
        story.item_display(language, patch, item, me.level, me.stats(patch)),
        numbers.price,
        me.items.count(item),
        stat_changes(patch, me, replace(me, items=(*kept, item))),
        None if is_buyable else _refusal(patch, me, item, rival_name),
    )


def _to_sell(language: str, patch: Patch, me: Champion, item: str) -> Offer:
    """It need not be on a shelf: the climb has items of its own."""
    kept = list(me.items)
    kept.remove(item)
    return Offer(
        item,
        story.item_display(language, patch, item, me.level, me.stats(patch)),
        engine.sale_price(patch, item),
        me.items.count(item),
        stat_changes(patch, me, replace(me, items=tuple(kept))),
    )


def _refusal(patch: Patch, me: Champion, item: str, rival_name: str | None) -> Refusal:
    """Explain why an item cannot be bought. Gold comes last, since it would not lift the other limits."""
    balance, numbers = patch.balance, patch.balance.items[item]
    limit = 1 if numbers.group else numbers.carry_limit
    if limit and me.items.count(item) >= limit:
        return Refusal(gettext("At limit"), gettext("You can carry only %(limit)d.") % {"limit": limit})
    if rival_name:
        text = gettext("Only one of this kind. Sell first: %(item)s") % {"item": rival_name}
        return Refusal(gettext("One only"), text)
    if slots_taken(balance, (*me.items, item)) > balance.inventory_slots:
        return Refusal(gettext("No slot"), gettext("Your slots are full. Sell something first."))
    short = -floor(points(me.gold - fixed(numbers.price)))
    return Refusal(
        gettext("%(gold)d short") % {"gold": short}, gettext("You need %(gold)d more gold.") % {"gold": short}
    )
