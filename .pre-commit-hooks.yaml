- id: hipify-ts
  name: Port CUDA to HIP
  description: Rewrites staged CUDA sources and build files as HIP. The commit stops so that you can review them.
  entry: hipify-ts --in-place
  language: node
  types: [text]
  files: &sources (?i)\.(cuh?|c|cc|cpp|cxx|h|hh|hpp|hxx|inl|inc|ipp|tcc|tpp|mk|cmake|sh)$|(^|/)((GNU)?makefile[^/]*|CMakeLists\.txt)$
  require_serial: true

- id: hipify-ts-check
  name: Check for CUDA that is not ported
  description: Stops the commit where a staged file would change. Writes nothing.
  entry: hipify-ts --check
  language: node
  types: [text]
  files: *sources
  require_serial: true
