"""What a game that is being played shows of itself."""

from dataclasses import replace

from referee.engine.flow.base import Flow, Phase
from referee.engine.flow.table import TableFlow
from referee.engine.night.view import NightView, SeatView
from referee.game.events import Absence, Deck
from referee.game.lock import Round
from referee.game.rules import Player


def game_view(flow: TableFlow) -> NightView:
    game, is_racing = flow.game, flow.phase is Phase.RACE
    round_ = flow.round if is_racing else Round(game.next_round, flow.now_s)
    if game.began.plan.deck is Deck.BOXED:
        round_ = replace(round_, cards=(), unchecked=round_.unchecked or bool(round_.cards))
    return NightView(
        flow.phase,
        game.began.rules,
        game.began.plan,
        tuple(_seat_view(flow, player) for player in game.players),
        flow.now_s,
        seed=game.began.seed,
        round=round_,
        lock_times={seat: lock.time_s for seat, lock in flow.locks.items()} if is_racing else {},
        result=game.result,
        played=game.played,
        corrections=game.corrections,
        wait_s=flow.wait_s,
        time_left_s=flow.time_left_s if is_racing else None,
        wants_palms=flow.wants_palms,
        wants_cards=flow.wants_cards,
        asked_to_go_on=flow.asked_to_go_on,
        is_last=game.is_complete or flow.observations.finished,
        can_undo=game.can_undo,
        can_remove=flow.can_remove,
        can_move=flow.is_between_rounds and not game.is_complete,
    )


def unattended_view(flow: Flow) -> NightView:
    """Of a game that follows a rounds file, and takes no commands."""
    game, is_racing = flow.game, flow.phase is Phase.RACE
    return NightView(
        flow.phase,
        game.began.rules,
        game.began.plan,
        tuple(SeatView(player, player.seat, player.name) for player in game.players),
        flow.now_s,
        round=flow.round if is_racing else Round(game.next_round, flow.now_s),
        lock_times={seat: lock.time_s for seat, lock in flow.locks.items()} if is_racing else {},
        result=game.result,
        played=game.played,
    )


def _seat_view(flow: TableFlow, player: Player) -> SeatView:
    game, number = flow.game, player.seat
    absence = game.excused.get(number) or (Absence.SITS_OUT if number in flow.out else None)
    is_new = number in flow.joined
    seat = next((seat for seat in flow.observations.seats if seat.number == number), None)
    if seat is None:
        return SeatView(player, typed=player.name, absence=absence, is_new=is_new)
    turned_back = bool(seat.unturned) and seat.unturned[-1].end_s > flow.round.start_s
    x, y = seat.place if seat.post is not None or seat.stays else (player.x, player.y)
    return SeatView(
        replace(player, x=x, y=y),
        seat.key,
        player.name,
        in_view=all(seat.hands),
        is_ready=seat.open_since_s is not None,
        stays_turned=seat.turned and not (flow.phase is Phase.RACE and turned_back),
        absence=absence,
        is_new=is_new,
    )
