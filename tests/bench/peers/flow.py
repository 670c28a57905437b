"""The flow sweep in NumPy: all settings at once, level by level."""
import time

import numpy as np

levels = [10 + level // 3 + level * 37 % 23 for level in range(1, 201)]

start = time.process_time()
axes = [np.arange(1, count + 1) for count in (32, 32, 16, 16)]
ability, band, lag, bonus = (axis.ravel() for axis in np.meshgrid(*axes, indexing="ij"))
bored, anxious = np.zeros_like(ability), np.zeros_like(ability)
max_gap = min_gap = levels[0] - ability
below = -band
for difficulty in levels:
    gap = difficulty - ability
    anxious += gap > band
    bored += gap < below
    max_gap, min_gap = np.maximum(max_gap, gap), np.minimum(min_gap, gap)
    ability += gap // lag + bonus
permille = 1000 * (len(levels) - bored - anxious) // len(levels)
seconds = time.process_time() - start
print(seconds, int((permille + bored + anxious + max_gap + min_gap).sum()))
