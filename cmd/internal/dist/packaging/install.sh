#!/bin/sh
# Installs wtk {{.Version}} on Linux or macOS, once its archive has the checksum that this script holds.
#
#   sh install.sh [--oss] [--dir FOLDER] [--from URL_OR_FOLDER]
set -eu

version='{{.Version}}'
checksums='{{.Checksums}}'

fail() {
	echo "install.sh: $*" >&2
	exit 1
}

read_arguments() {
	program=wtk from='{{.Downloads}}' dir=${HOME:+$HOME/.local/bin}
	while [ $# -gt 0 ]; do
		case $1 in
		--oss) program=wtk-oss ;;
		--dir) dir=${2:?"--dir needs a folder"} && shift ;;
		--from) from=${2:?"--from needs a URL or a folder"} && shift ;;
		*) fail "$1 is not an option; use --oss, --dir FOLDER or --from URL_OR_FOLDER" ;;
		esac
		shift
	done
	[ -n "$dir" ] || fail "there is no home folder; set HOME, or name a folder with --dir"
}

# platform prints this machine's part of an archive's name, such as linux_amd64.
platform() {
	uname -sm | tr '[:upper:] ' '[:lower:]_' | sed 's/x86_64/amd64/; s/aarch64/arm64/'
}

has() { command -v "$1" >/dev/null; }

# fetch prints a file of the release.
fetch() {
	case $from in
	http://* | https://*)
		if has curl; then
			curl -fsSL "$from/$1"
		elif has wget; then
			wget -qO- "$from/$1"
		else
			fail "downloading needs curl or wget; install one"
		fi
		;;
	*) cat -- "$from/$1" ;;
	esac
}

sha256() {
	if has sha256sum; then
		sha256sum
	elif has shasum; then
		shasum -a 256
	else
		fail "checking the download needs sha256sum or shasum; install one"
	fi
}

main() {
	read_arguments "$@"
	folder=${program}_${version}_$(platform)
	archive=$folder.tar.gz
	wanted=$(echo "$checksums" | awk -v name="$archive" '$2 == name { print $1 }')
	[ -n "$wanted" ] || fail "this release has no archive for $(uname -sm); build wtk from source"

	# The last step is then a rename, which spares a wtk that is running.
	{ mkdir -p -- "$dir" && dir=$(CDPATH='' cd -- "$dir" && pwd) && staging=$(mktemp -d "$dir/.wtk.XXXXXX"); } ||
		fail "$dir cannot be written; name another folder with --dir"
	trap 'rm -rf "$staging"' EXIT
	trap 'exit 1' HUP INT TERM

	fetch "$archive" >"$staging/archive" || fail "$from/$archive could not be fetched; nothing was installed"
	found=$(sha256 <"$staging/archive")
	[ "${found%% *}" = "$wanted" ] ||
		fail "$archive has the checksum ${found%% *}, not $wanted; nothing was installed. Download it again"
	tar -xzof "$staging/archive" -C "$staging" "$folder/$program"
	mv -f "$staging/$folder/$program" "$dir/$program"

	echo "Installed $dir/$program"
	case $(command -v "$program" || true) in
	"$dir/$program") ;;
	"") echo "$dir is not on PATH. Add this to your shell's start-up file: export PATH=\"$dir:\$PATH\"" ;;
	*) echo "$(command -v "$program") comes first on PATH. Remove it, or put $dir before its folder." ;;
	esac
	echo "Now run: $program init -g"
}

# Nothing runs until the whole script has arrived.
main "$@"
