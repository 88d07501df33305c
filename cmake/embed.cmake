# Writes OUTPUT, a C++ source whose FUNCTION returns the files below FOLDER. Run by metaball_embed().
file(GLOB_RECURSE names RELATIVE ${FOLDER} ${FOLDER}/*)
set(rows "")
foreach(name IN LISTS names)
  file(READ ${FOLDER}/${name} bytes HEX)
  file(SIZE ${FOLDER}/${name} size)
  string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
  string(APPEND rows "      {\"${name}\", {\"${bytes}\", ${size}}},\n")
endforeach()
file(WRITE ${OUTPUT} "#include \"core/embedded.h\"
namespace metaball {
const EmbeddedFiles& ${FUNCTION}() {
  static const EmbeddedFiles files{
${rows}  };
  return files;
}
}
")
