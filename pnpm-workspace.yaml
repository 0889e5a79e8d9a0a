packages:
  - packages/*
  - examples
  - examples/*

onlyBuiltDependencies:
  - esbuild

# Both work without their install scripts.
ignoredBuiltDependencies:
  - "@swc/core"
  - protobufjs

overrides:
  # Later versions need Node 22.
  knip>strip-json-comments: 5.0.3
