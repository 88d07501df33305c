#pragma once

#include <cstddef>
#include <functional>

namespace metaball {

/// The number of processors that this process may run on.
int core_count();

/// Calls `work(begin, end)` on runs of at most `grain` indices that together cover 0 to `count`, on all cores.
/// The runs don't depend on the number of cores. Rethrows what `work` throws.
void parallel_for(std::size_t count, std::size_t grain, const std::function<void(std::size_t, std::size_t)>& work);

}  // namespace metaball
