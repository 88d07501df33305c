// Linked into sanitized programs. Once a driver is unloaded, its tables look like leaks that no suppression can name.

extern "C" int dlclose(void* /*library*/) { return 0; }
