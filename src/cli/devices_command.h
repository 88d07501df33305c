#pragma once

#include "cli/options.h"

namespace metaball::cli {

int run_devices(const Options& options);

}  // namespace metaball::cli
