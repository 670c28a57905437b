"""Sobol indices of the Ishigami function through SALib, its import not counted."""
import time

import numpy as np
from SALib.analyze.sobol import analyze
from SALib.sample.sobol import sample

problem = {"num_vars": 3, "names": ["x1", "x2", "x3"], "bounds": [[-np.pi, np.pi]] * 3}

start = time.process_time()
x1, x2, x3 = sample(problem, 16384, calc_second_order=False, seed=1).T
y = np.sin(x1) * (1 + 0.1 * x3**4) + 7 * np.sin(x2) ** 2
indices = analyze(problem, y, calc_second_order=False, seed=1)
print(time.process_time() - start, indices["ST"][0])
