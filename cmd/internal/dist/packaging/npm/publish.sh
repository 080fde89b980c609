#!/bin/sh
# Publishes the packages that `make dist` wrote, and skips those that the registry already has.
#
#   publish.sh FOLDER [FLAG_OF_NPM_PUBLISH...]
set -eu
cd "$1"
shift

# The binaries go first: whoever installed a launcher before them would get no program.
for package in ./*-x64-*.tgz ./*-arm64-*.tgz ./*.tgz; do
	[ -f "$package" ] || continue
	id=$(tar -xzOf "$package" package/package.json |
		node -p 'const { name, version } = JSON.parse(fs.readFileSync(0)); name + "@" + version')
	case " ${handled-} " in *" $id "*) continue ;; esac
	handled="${handled-} $id"
	if [ -n "$(npm view "$id" version 2>/dev/null)" ]; then
		echo "$id is already published"
	else
		npm publish "$package" --access public "$@"
	fi
done
