#pragma once

// The tables that one file of keys needs from another.

#include "core/rate.h"
#include "scene/keys/table.h"
#include "scene/picture.h"

namespace metaball {

/// The keys that name the clip and decide its frames.
struct Clip {
  int version = 1;
  std::string schema;
  std::string description;
  Rate fps;
  std::optional<double> duration = 5;  ///< Empty for "loop".
  bool loop = false;
  std::int64_t seed = 0;
};

/// The keys of the scene itself.
const TableInfo& scene_keys();

/// Reads a document's root into `clip`, `picture` and the reading's animation.
void read_scene(const Input& in, Clip& clip, Picture& picture);

/// The forms that vary a value, in the order of FormType. Each is named by its first key.
const std::vector<Table<Form>>& form_tables();

/// Into the reading's entries and orbits.
Codec<Run> balls();
Codec<Run> orbits();

Codec<Field> field();
Codec<Look> look();
Look default_look(bool solid);

// The keys of 3D scenes.
std::vector<Key<Stage>> solid_stage_keys();
std::vector<Key<Look>> solid_look_keys();

}  // namespace metaball
