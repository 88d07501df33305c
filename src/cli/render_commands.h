#pragma once

#include "cli/options.h"

namespace metaball::cli {

int run_render(const Options& options);
int run_join(const Options& options);

}  // namespace metaball::cli
