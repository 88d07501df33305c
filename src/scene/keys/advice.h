#pragma once

// Guesses at what a mistaken key, word or value was meant to be.

#include "scene/keys/type.h"

namespace metaball {

/// `keys` are those that the object could have had.
std::string advice_for_key(std::string_view name, const std::vector<const KeyInfo*>& keys);

/// As suggestion(), but it also points out a character that may be invisible, or look like another.
std::string advice_for_word(std::string_view word, const Words& candidates);

/// How to rewrite a value that is not of a type, starting with "; ". Empty if there is no telling.
std::string advice_for_value(Json json, const Type& type);

}  // namespace metaball
