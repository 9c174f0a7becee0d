// A library that may be absent at run time.
#pragma once

#include <dlfcn.h>

namespace atombench {

// The library is never unloaded, since NVIDIA's libraries run their own threads.
class SharedLibrary {
 public:
  explicit SharedLibrary(const char* file) : handle_(dlopen(file, RTLD_NOW)) {}

  [[nodiscard]] bool loaded() const { return handle_ != nullptr; }

  // Null if the library or the function is absent.
  template <class Function>
  Function* find(const char* name) const {
    if (!loaded()) return nullptr;
    return reinterpret_cast<Function*>(dlsym(handle_, name));
  }

 private:
  void* handle_;
};

}  // namespace atombench
