# Written by `.ci/python --write-stubs`.

