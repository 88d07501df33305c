#pragma once

#include "motion/clock.h"
#include "scene/values.h"

namespace metaball {

/// Gives the values of one copy of an entry at one time.
class Moment {
 public:
  Moment(const Values& values, const Clock& clock, const Copy& copy) : values_(values), clock_(clock), copy_(copy) {}

  glm::dvec4 operator()(Value value) const {
    return values_.evaluate(value, copy_, [this](const Form& form) { return curve(form); });
  }

  const Clock& clock() const { return clock_; }

 private:
  glm::dvec4 curve(const Form& form) const;

  const Values& values_;
  const Clock& clock_;
  Copy copy_;
};

}  // namespace metaball
