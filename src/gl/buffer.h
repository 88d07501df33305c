#pragma once

#include <array>
#include <cstddef>
#include <span>

namespace metaball::gl {

/// How a shader sees a buffer's bytes: the image formats rgba32f, rgba32i and r32i.
enum class Texel { Float4, Int4, Int };

/// Device memory. Shaders write it as a storage block and read it as an image: llvmpipe loads a texel about
/// 30 times faster than a storage block's vec4, and stores it more slowly.
class Buffer {
 public:
  /// A buffer that the program reads back lives where that is quick.
  enum class Use { Device, Readback };

  explicit Buffer(Use use = Use::Device);
  Buffer(const Buffer&) = delete;
  Buffer& operator=(const Buffer&) = delete;
  ~Buffer();

  /// Makes room for at least `bytes`. If the buffer has to grow, its contents are lost.
  void reserve(std::size_t bytes);

  /// Replaces the contents with a contiguous range's.
  template <class Range>
  void upload(const Range& values) {
    upload_bytes(std::as_bytes(std::span(values)));
  }

  /// Replaces the contents with the start of another buffer, without waiting for the device.
  void copy_from(const Buffer& source, std::size_t bytes);

  /// Waits for the shaders that write the buffer.
  void read(std::size_t offset, std::size_t bytes, void* destination) const;

  void bind_storage(int binding) const;
  void bind_texels(int unit, Texel texel) const;

  /// The largest buffer that this device's shaders can both write and read, in bytes.
  static std::size_t size_limit();

  /// The most texels that they can read from one.
  static std::size_t texel_limit();

 private:
  void upload_bytes(std::span<const std::byte> bytes);

  Use use_;
  unsigned name_ = 0;
  std::array<unsigned, 3> textures_{};  ///< One for each kind of texel, so that a shader can read it as several.
  std::size_t capacity_ = 0;
};

/// Hands the device all work so far as one submission, without waiting for it.
void flush();

}  // namespace metaball::gl
