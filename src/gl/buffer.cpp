#include "gl/buffer.h"

#include <epoxy/gl.h>

#include <algorithm>

#include "core/arithmetic.h"
#include "core/error.h"

namespace metaball::gl {
namespace {

constexpr std::size_t smallest_capacity = 256;
constexpr std::size_t widest_texel = 16;

GLenum format_of(Texel texel) {
  if (texel == Texel::Float4) return GL_RGBA32F;
  return texel == Texel::Int4 ? GL_RGBA32I : GL_R32I;
}

std::size_t limit_of(GLenum name) {
  GLint64 value = 0;
  glGetInteger64v(name, &value);
  return value;
}

}  // namespace

Buffer::Buffer(Use use) : use_(use) {
  glGenBuffers(1, &name_);
  glGenTextures(static_cast<GLsizei>(textures_.size()), textures_.data());
  reserve(smallest_capacity);
}

Buffer::~Buffer() {
  glDeleteTextures(static_cast<GLsizei>(textures_.size()), textures_.data());
  glDeleteBuffers(1, &name_);
}

void Buffer::reserve(std::size_t bytes) {
  glBindBuffer(GL_COPY_WRITE_BUFFER, name_);
  if (bytes <= capacity_) return;
  // Lists vary from frame to frame, so one that has outgrown its buffer gets room to spare.
  const std::size_t capacity =
      round_up(std::max(bytes, std::min(capacity_ + capacity_ / 2, size_limit())), widest_texel);
  capacity_ = 0;
  glBufferData(GL_COPY_WRITE_BUFFER, static_cast<GLsizeiptr>(capacity), nullptr,
               use_ == Use::Readback ? GL_STREAM_READ : GL_DYNAMIC_COPY);
  if (const GLenum error = glGetError())
    throw DeviceError("the device could not set aside {} bytes of memory (GL error {:#x})", capacity, error);
  capacity_ = capacity;
}

void Buffer::upload_bytes(std::span<const std::byte> bytes) {
  reserve(bytes.size());
  // Invalidating the buffer first would let a driver swap its storage, and Zink 22.3 then reads the old one.
  glBufferSubData(GL_COPY_WRITE_BUFFER, 0, static_cast<GLsizeiptr>(bytes.size()), bytes.data());
}

void Buffer::copy_from(const Buffer& source, std::size_t bytes) {
  reserve(bytes);
  glBindBuffer(GL_COPY_READ_BUFFER, source.name_);
  glCopyBufferSubData(GL_COPY_READ_BUFFER, GL_COPY_WRITE_BUFFER, 0, 0, static_cast<GLsizeiptr>(bytes));
}

void Buffer::read(std::size_t offset, std::size_t bytes, void* destination) const {
  glBindBuffer(GL_COPY_READ_BUFFER, name_);
  glGetBufferSubData(GL_COPY_READ_BUFFER, static_cast<GLintptr>(offset), static_cast<GLsizeiptr>(bytes), destination);
}

void Buffer::bind_storage(int binding) const { glBindBufferBase(GL_SHADER_STORAGE_BUFFER, binding, name_); }

void Buffer::bind_texels(int unit, Texel texel) const {
  const unsigned texture = textures_.at(static_cast<std::size_t>(texel));
  glBindTexture(GL_TEXTURE_BUFFER, texture);
  glTexBuffer(GL_TEXTURE_BUFFER, format_of(texel), name_);
  glBindImageTexture(unit, texture, 0, GL_FALSE, 0, GL_READ_ONLY, format_of(texel));
}

std::size_t Buffer::size_limit() { return std::min(limit_of(GL_MAX_SHADER_STORAGE_BLOCK_SIZE), texel_limit() * 4); }

std::size_t Buffer::texel_limit() { return limit_of(GL_MAX_TEXTURE_BUFFER_SIZE); }

void flush() { glFlush(); }

}  // namespace metaball::gl
