name: bullsandcows
title: Bulls and Cows
primary_language: en
time_limit: @SECONDS@
memory_limit: @MIB@
num_processes: 1
user_io: std_io
token_mode: disabled
public_testcases: all
feedback_level: full
score_mode: max
score_precision: 0
n_input: @TESTS@
# The points are very slightly too high, so that CMS rounds a half up.
total_value: @TOTAL@
