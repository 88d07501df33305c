#pragma once

// A table has a row for each key of one kind of object, and reads that object into a struct.

#include "scene/keys/codec.h"

namespace metaball {

template <class T>
struct Key {
  KeyInfo info;
  Read<T> read;

  Key required() && {
    info.required = true;
    info.default_json.clear();
    return std::move(*this);
  }
  Key only_in(Space space) && {
    info.space = space;
    return std::move(*this);
  }
  Key only_for(Words variants) && {
    info.variants = std::move(variants);
    return std::move(*this);
  }
  Key not_with(std::string_view other) && {
    info.excluded_by = other;
    return std::move(*this);
  }
  /// For a default that the struct doesn't hold.
  Key by_default(std::string json) && {
    info.default_json = std::move(json);
    return std::move(*this);
  }
  /// For a default that is no one value.
  Key by_default_in_words(std::string_view words) && {
    info.default_json.clear();
    info.default_text = words;
    return std::move(*this);
  }
};

/// A key that is read into the struct as a whole.
template <class T>
Key<T> key(std::string_view name, Codec<T> codec, std::string_view help) {
  return {{name, std::move(codec.type), help, codec.to_json ? codec.to_json(T{}) : ""}, std::move(codec.read)};
}

/// A key that is read into one member, whose initialiser is its default.
template <class T, class Member>
Key<T> key(std::string_view name, Member T::*member, Codec<Member> codec, std::string_view help) {
  return {{name, std::move(codec.type), help, codec.to_json ? codec.to_json(T{}.*member) : ""},
          [member, read = std::move(codec.read)](const Input& in, T& target) {
            return lift<T>(read(in, target.*member), member);
          }};
}

template <class T, class Member>
Key<T> key(std::string_view name, Member T::*member, const Quantity& what, std::string_view help) {
  return key(name, member, quantity<Member>(what), help);
}

template <class T>
class Table : public TableInfo {
 public:
  /// Checks how keys agree with each other. It is called only if they are constant, and each is right by itself.
  using Check = void (*)(const Input&, const T&);

  Table(TableInfo about, std::vector<Key<T>> rows, Check check = nullptr) : TableInfo(std::move(about)), check_(check) {
    for (Key<T>& row : rows) {
      rows_.push_back({hash(row.info.name), std::move(row.read)});
      keys.push_back(std::move(row.info));
    }
  }

  /// Reads an object, or its shorthand. `variant` stands in for a selector that has no one default.
  Animator<T> read(const Input& in, T& target, std::string_view variant = "") const {
    const std::size_t mistakes = in.reading.mistakes.count();
    const bool short_form = !in.json.is(JsonKind::Object);
    Animator<T> animator =
        short_form ? read_row(find(shorthand) - keys.data(), in, in.json, target) : read_members(in, target);
    check_keys(in, *this, selector.empty() ? "" : variant_of(in.json, *this, variant));
    if (check_ && !animator && in.reading.mistakes.count() == mistakes) check_(in, target);
    return animator;
  }

  /// Reads the members that this table has rows for, and passes over any others.
  Animator<T> read_members(const Input& in, T& target) const {
    Animator<T> animator;
    for (const Json member : in.json)
      if (const KeyInfo* row = find(member.key()))
        if (Animator<T> part = read_row(row - keys.data(), in, member, target))
          animator = chain(std::move(animator), std::move(part));
    return animator;
  }

 private:
  struct Row {
    std::uint64_t name_hash;
    Read<T> read;
  };

  Animator<T> read_row(std::size_t row, const Input& in, Json value, T& target) const {
    return rows_[row].read(in.child(value, rows_[row].name_hash), target);
  }

  std::vector<Row> rows_;
  Check check_;
};

template <class T>
Type object_type(const Table<T>& (*table)()) {
  return {.kind = Type::Kind::Object, .table = table};
}

/// An object, or the value of its table's shorthand key.
template <class T>
Codec<T> object(const Table<T>& (*table)()) {
  Type type = object_type(table);
  if (const KeyInfo* shorthand = table().find(table().shorthand)) {
    type = either({shorthand->type, type});
    type.parts[0].quantity.varies = Varies::Never;
  }
  return {type,
          [type, table](const Input& in, T& target) { return in.expect(type) ? table().read(in, target) : nullptr; }};
}

}  // namespace metaball
