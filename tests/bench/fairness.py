"""Shares the simulated races out to the cores, and adds up and plots what comes back."""

from collections import Counter, defaultdict
from concurrent.futures import ProcessPoolExecutor
from itertools import product

from tests.bench import rivals
from tests.bench.model import LINKS
from tests.bench.races import GAPS_US, new_track, paced, rapid

MODES = ("usb", "frames", "wire")  # with "usb", no two pads share a bus
METHODS = ("best estimate", *rivals.NAMES)
TARGETS_US = {"usb": (1000, 2000), "frames": (25,), "wire": (2,)}
ON_TARGET = 5  # times as many races as at the other gaps
BATCH = 10_000  # of rapid races, on one set of pads


def _pace(job):
    mode, link, seed, each_gap = job
    return paced(mode, link, seed, each_gap, TARGETS_US[mode] * each_gap * (ON_TARGET - 1))


def _rush(job):
    mode, link, seed, races = job
    return rapid(new_track(mode, link, seed + 1000), races)


def measure(tables, each_gap, rapid_races):
    """For each mode and link in `rapid_races`, run those, and `each_gap` paced ones a table."""
    pacing = [(*key, seed, each_gap) for key, seed in product(rapid_races, range(tables))]
    rushing = [
        (*key, done // BATCH, min(BATCH, races - done))
        for key, races in rapid_races.items()
        for done in range(0, races, BATCH)
    ]
    totals, curves = defaultdict(Counter), defaultdict(lambda: defaultdict(Counter))
    with ProcessPoolExecutor() as pool:
        for job, by_gap in zip(pacing, pool.map(_pace, pacing), strict=True):
            for gap_us, counts in by_gap.items():
                totals[job[:2]].update(counts)
                curves[job[:2]][gap_us].update(counts)
        for job, tally in zip(rushing, pool.map(_rush, rushing), strict=True):
            totals[job[:2]].update(tally)

    def shares(key, name):
        return {str(gap): counts[name] / counts["races"] for gap, counts in curves[key].items()}

    def summary(key):
        return {
            "races": totals[key]["races"],
            "wrong": totals[key]["wrong"],
            "outside_margin": totals[key]["out of bounds"],
            "races_a_gap": tables * each_gap,
            "races_a_target_gap": tables * each_gap * ON_TARGET,
            "decided": shares(key, "decided"),
            "wrong_by_gap": shares(key, "wrong"),
            "mean_ms_to_verdict": {g: ns / 1e6 for g, ns in shares(key, "held ns").items()},
            "over_20_ms_to_verdict": shares(key, "slow"),
            "guessed_wrong": {name: shares(key, name) for name in METHODS},
        }

    results = {}
    for mode in dict.fromkeys(mode for mode, _ in rapid_races):
        by_link = {key[1]: summary(key) for key in rapid_races if key[0] == mode}
        results[mode] = {
            "kind": "simulated",
            "races": sum(each["races"] for each in by_link.values()),
            "wrong": sum(each["wrong"] for each in by_link.values()),
            "decided": next(iter(by_link.values()))["decided"],
            "links": by_link,
        }
    return results


def plot(results, path):
    from matplotlib.figure import Figure

    figure = Figure(figsize=(11, 7), layout="constrained")
    axes = figure.subplots(2, len(LINKS), sharex=True, sharey="row")

    def draw(chart, shares, label, style, **options):
        chart.semilogx(
            GAPS_US, [100 * share for share in shares.values()], style, label=label, **options
        )

    for (wrong, undecided), link in zip(axes.T, LINKS, strict=True):
        usb, frames, wire = (results[mode]["links"][link] for mode in MODES)
        for name, marker in zip(rivals.NAMES, "x+v^", strict=True):
            draw(wrong, usb["guessed_wrong"][name], name, f":{marker}", color="0.4")
        for name, each, colour, marker in (
            ("probes", usb, "C0", "o"),
            ("frames", frames, "C2", "D"),
            ("wire", wire, "C1", "s"),
        ):
            estimate = each["guessed_wrong"]["best estimate"]
            draw(wrong, estimate, f"best estimate, {name}", f"--{marker}", color=colour, mfc="w")
            draw(wrong, each["wrong_by_gap"], f"verdict, {name}", f"-{marker}", color=colour)
            left = {gap: 1 - share for gap, share in each["decided"].items()}
            draw(undecided, left, f"First Press, {name}", f"-{marker}", color=colour)
        wrong.set_title(f"{link.capitalize()} link")
        undecided.set_xlabel("true gap")
        undecided.set_xticks(
            [1, 10, 100, 1000, 10000], ["1 µs", "10 µs", "100 µs", "1 ms", "10 ms"]
        )
    for chart in axes.flat:
        chart.grid(alpha=0.3)
    axes[0][0].set_ylabel("wrong winner, %")
    axes[1][0].set_ylabel("undecided, % (the other methods always decide)")
    figure.legend(*axes[0][0].get_legend_handles_labels(), loc="outside lower center", ncols=5)
    figure.suptitle(f"Simulated: 8 pads, {usb['races_a_gap']:,} races a point or more")
    figure.savefig(path, dpi=90)
