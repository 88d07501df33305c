find_package(PNG REQUIRED)

metaball_tests(compare metaball_compare test_support PNG::PNG)
