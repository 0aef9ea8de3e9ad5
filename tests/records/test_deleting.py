from firstpress.records import deleting
from firstpress.records.archive import Scope, open_archive
from tests.records.past import named, played, write
from tests.records.traces import holders


def test_a_tournament_goes_with_its_five_games_and_takes_no_other(tmp_path):
    table = named("Quillon", "Wystan", game="tournament", cards=5)
    while not table.whole["contest"].over:
        if table.whole.screen == "result":
            table.choose(table.whole.menu.row("choices")[0].key)
            table.next_deal()
        table.win(1)
    write(tmp_path, played("Ada", "Bo"), table, played("Cy", "Di"))
    with open_archive(tmp_path) as archive:
        [scope] = [Scope(game=g.id) for g in archive.games(Scope()) if g.game == "tournament"]
    assert deleting.question(tmp_path, scope).endswith("Its 5 games go with it.")
    deleting.delete(tmp_path, scope)
    with open_archive(tmp_path) as archive:
        assert [game.players[0].name for game in archive.games(Scope())] == ["Cy", "Ada"]
    assert holders(tmp_path, "Quillon") == []
