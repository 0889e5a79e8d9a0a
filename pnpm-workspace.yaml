packages:
  - packages/*
  - examples
  - examples/*

onlyBuiltDependencies:
  - esbuild
