#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <string_view>

#include "core/error.h"

namespace metaball {

/// The reader of a pipe went away.
class ClosedPipe : public WriteError {
 public:
  using WriteError::WriteError;
};

/// A file that appears under its name only when it is complete. Until commit(), it is a hidden, locked file in the
/// same folder. Links are followed. A device, a pipe or `-` (standard output) is written to directly.
/// Failures throw WriteError; waiting for a slow reader ends with Interrupted after a signal.
class StagedFile {
 public:
  /// Makes missing folders.
  explicit StagedFile(std::filesystem::path name);
  StagedFile(const StagedFile&) = delete;
  StagedFile& operator=(const StagedFile&) = delete;
  ~StagedFile();

  void write(std::span<const std::uint8_t> bytes);
  void write(std::string_view text);

  /// The file being written, or an empty path for a device or pipe, which can't seek or be read back.
  const std::filesystem::path& temporary() const { return temporary_; }
  const std::filesystem::path& name() const { return name_; }

  /// As lseek().
  std::int64_t seek(std::int64_t offset, int whence);

  void commit();

 private:
  void open_stream();
  void open_temporary();
  [[noreturn]] void fail(int error) const;

  std::filesystem::path name_;
  std::filesystem::path target_;
  std::filesystem::path temporary_;
  int descriptor_ = -1;
};

/// Writes a whole file through a StagedFile.
void write_file(const std::filesystem::path& name, std::span<const std::uint8_t> bytes);
void write_file(const std::filesystem::path& name, std::string_view text);

/// Removes the temporary files that killed processes left beside `name`. Those of live processes are locked, and stay.
/// StagedFile does this itself, once for each folder; a run that finds nothing to write calls it.
void remove_abandoned_files(const std::filesystem::path& name);

}  // namespace metaball
