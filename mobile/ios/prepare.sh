#!/bin/sh
# prepare.sh [MODEL ...] copies models (trained folders or .tflite files) and rules.json into the
# package, because Swift Package Manager bundles only what is inside it.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
assets="$here/Sources/TranslatorUI/Assets"
[ $# -gt 0 ] || set -- "$here/../../saved_models/en-zh" "$here/../../saved_models/zh-en"

rm -rf "$assets"
mkdir -p "$assets"
cp "$here/../../tfs2s/languages/rules.json" "$assets"
for model in "$@"; do
    name=$(basename "$model" .tflite)
    if [ -d "$model" ]; then model="$model/model.tflite"; fi
    cp "$model" "$assets/$name.tflite"
done
