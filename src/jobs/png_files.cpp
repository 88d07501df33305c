#include "jobs/png_files.h"

#include "core/error.h"
#include "core/words.h"

namespace metaball {

namespace fs = std::filesystem;

std::set<fs::path> png_files_in(const fs::path& folder) {
  std::set<fs::path> files;
  try {
    for (const auto& entry :
         fs::recursive_directory_iterator(folder, fs::directory_options::follow_directory_symlink)) {
      const fs::path& path = entry.path();
      const bool hidden = path.filename().string().starts_with('.');
      if (!hidden && lower_case(path.extension().string()) == ".png" && !entry.is_directory())
        files.insert(path.lexically_relative(folder));
    }
  } catch (const fs::filesystem_error& error) {
    throw InputError("{}: can't list all its files: {}", folder.string(), error.code().message());
  }
  return files;
}

}  // namespace metaball
