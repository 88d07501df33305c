#include "scene/examples.h"

#include "core/error.h"
#include "core/words.h"
#include "scene/json/document.h"

namespace metaball {

const EmbeddedFiles& example_files();

std::vector<Example> examples() {
  constexpr std::string_view extension = ".json";
  std::vector<Example> all;
  for (const auto& [file, text] : example_files()) {
    if (!file.ends_with(extension)) continue;
    const Document document(text, std::string(file));
    Example example{.name = std::string(file.substr(0, file.size() - extension.size())), .files = {{file, text}}};
    if (const auto description = document.root().find("description")) example.description = description->string();
    for (std::uint32_t index = 0; index < document.size(); ++index)
      if (const auto named = example_files().find(Json(document, index).string()); named != example_files().end())
        example.files.insert(*named);
    all.push_back(std::move(example));
  }
  return all;
}

Example find_example(std::string_view name) {
  const std::vector<Example> all = examples();
  Words names;
  for (const Example& example : all) {
    if (name == example.name || name == example.name + ".json") return example;
    names.push_back(example.name);
  }
  throw InputError("there is no example {}; {}", in_quotes(name), suggestion(name, names));
}

}  // namespace metaball
