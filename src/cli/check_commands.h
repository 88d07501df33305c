#pragma once

#include "cli/options.h"

namespace metaball::cli {

int run_check(const Options& options);
int run_compare(const Options& options);

}  // namespace metaball::cli
