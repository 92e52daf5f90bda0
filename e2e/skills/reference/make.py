"""Writes samples.csv, and what SciPy makes of it to expected.json. Run it in this folder."""

import csv
import json
import warnings

import numpy as np
import scipy
from scipy import stats

SEED = 6021
WIDTH = 12
random = np.random.default_rng(SEED)
warnings.simplefilter("ignore")


def draw(mean, spread, count):
    return [float(f"{value:.10g}") for value in random.normal(mean, spread, count)]


def size():
    return int(random.integers(2, WIDTH + 1))


rows = {}
for n in range(60):
    shift = random.choice([0, 0, 1, 5])
    rows[f"plain_{n}"] = draw(20, 1, size()), draw(20 + shift, random.uniform(0.2, 4), size())
for power in range(1, 9):
    for count in (3, WIDTH):
        rows[f"tiny_p_{power}_{count}"] = draw(1, 10.0**-power, count), draw(2, 10.0**-power, count)
for n in range(6):
    rows[f"tie_{n}"] = rows[f"plain_{n % 2}"]
    rows[f"counts_{n}"] = tuple(random.poisson(2, 5).tolist() for _ in "ab")
    rows[f"negative_{n}"] = draw(-3, 1, size()), draw(n - 3, 1, size())
for scale in (1e-60, 1e60):
    rows[f"scale_{scale}"] = draw(scale, scale / 9, 5), draw(2 * scale, scale / 9, 4)
rows["far_from_zero"] = draw(1e6, 1, 6), draw(1e6 + 1, 1, 6)
rows["equal_means"] = [1, 2, 3], [0, 2, 4]
rows["nearly_equal_means"] = [1, 2, 3], [0, 2, 4.000001]
rows["zero_mean"] = [-1, 0, 1], [4, 5, 7]
rows["one_constant"] = [0.1, 0.1, 0.1], [0.3, 0.5, 0.4]
rows["both_constant"] = [0.1, 0.1, 0.1], [0.7, 0.7, 0.7]
rows["all_zero"] = [0, 0, 0], [0, 0, 0]
rows["one_value"] = [5], [1, 2, 3]
rows["no_value"] = [], [1, 2, 3]

expected = []
for name, (a, b) in rows.items():
    means = [float(np.mean(group)) if group else None for group in (a, b)]
    fold = means[1] / means[0] if all(mean is not None and mean > 0 for mean in means) else None
    test = [None] * 3
    if min(len(a), len(b)) > 1 and max(len(set(a)), len(set(b))) > 1:
        result = stats.ttest_ind(b, a, equal_var=False)
        test = [float(result.statistic), float(result.df), float(result.pvalue)]
    expected.append([name, len(a), len(b), *means, fold, *test, None])
tested = [row for row in expected if row[-2] is not None]
for row, q in zip(tested, stats.false_discovery_control([row[-2] for row in tested], method="bh")):
    row[-1] = float(q)

with open("samples.csv", "w", newline="") as file:
    writer = csv.writer(file, lineterminator="\n")
    writer.writerow(["name", *(f"{group}{n + 1}" for group in "ab" for n in range(WIDTH))])
    for name, groups in rows.items():
        padded = [[*group, *[""] * (WIDTH - len(group))] for group in groups]
        writer.writerow([name, *(group[at] for group in padded for at in random.permutation(WIDTH))])

with open("expected.json", "w") as file:
    made = (
        f"By make.py with seed {SEED}, NumPy {np.__version__} and SciPy {scipy.__version__}: "
        "ttest_ind(b, a, equal_var=False) and false_discovery_control(method='bh')"
    )
    columns = ["id", "n a", "n b", "mean a", "mean b", "fold change", "t", "df", "p", "q"]
    json.dump({"made": made, "rows": [dict(zip(columns, row)) for row in expected]}, file)
