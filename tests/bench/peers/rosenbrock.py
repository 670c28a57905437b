"""The median number of runs that pycma needs to bring Rosenbrock's function down to 0.1."""
import statistics
import sys
import time
import warnings

warnings.simplefilter("ignore")  # it warns when it cannot plot
import cma


def runs(knobs, seed):
    options = {"bounds": [-5, 5], "ftarget": 0.1, "seed": seed, "verbose": -9}
    _, search = cma.fmin2(cma.ff.rosen, [-2.3] * knobs, 2.5, options)
    return search.result.evaluations


start = time.process_time()
median = statistics.median(runs(int(sys.argv[1]), seed) for seed in (1, 2, 3))
print(time.process_time() - start, median)
