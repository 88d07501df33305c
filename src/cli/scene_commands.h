#pragma once

// The commands that render nothing.

#include "cli/options.h"

namespace metaball::cli {

int run_validate(const Options& options);
int run_inspect(const Options& options);
int run_examples(const Options& options);
int run_schema(const Options& options);

}  // namespace metaball::cli
