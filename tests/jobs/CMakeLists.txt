metaball_tests(jobs metaball_jobs)
