package source

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"

	"aead.dev/minisign"

	"github.com/wtk-project/wtk/internal/tomlfile"
)

const maxKeySize = 1 << 20

func (x *Index) verify(list []byte, key string) error {
	var public minisign.PublicKey
	if public.UnmarshalText(bytes.TrimSpace([]byte(key))) != nil {
		return errors.New(`its key is not a minisign public key; give the line that starts with "RW"`)
	}
	signature, err := download(x.Locate(signatureFile), maxKeySize, nil)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return errors.New("it has no signature, and its key requires one; ask its owner to sign it")
	case err != nil:
		return err
	case !minisign.Verify(public, list, tomlfile.Plain(signature)):
		return fmt.Errorf("its signature does not match key %X: the index was altered or signed with another key; "+
			"ask its owner", public.ID())
	}
	return nil
}

// NewKey writes a secret key, with no password, to a new file and its public
// key beside it. It gives the public key.
func NewKey(path string) (string, error) {
	public, secret, err := minisign.GenerateKey(nil)
	if err != nil {
		return "", err
	}
	secretText, _ := secret.MarshalText() // neither can fail
	publicText, _ := public.MarshalText()
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if errors.Is(err, fs.ErrExist) {
		return "", fmt.Errorf("%s exists; choose another name, so that no key is lost", path)
	} else if err != nil {
		return "", err
	}
	_, err = fmt.Fprintf(file, "%s\n", secretText)
	return public.String(), errors.Join(err, file.Close(), os.WriteFile(path+".pub", append(publicText, '\n'), 0o644))
}

// ReadKey reads a minisign secret key, and asks for a password if it has one.
func ReadKey(path string, password func() (string, error)) (*minisign.PrivateKey, error) {
	text, err := download(path, maxKeySize, nil)
	if err != nil {
		return nil, err
	}
	var key minisign.PrivateKey
	if text = bytes.TrimSpace(tomlfile.Plain(text)); !minisign.IsEncrypted(text) {
		if key.UnmarshalText(text) != nil {
			return nil, fmt.Errorf("%s is not a minisign secret key; `wtk plugin keygen` makes one", path)
		}
		return &key, nil
	}
	given, err := password()
	if err != nil {
		return nil, err
	}
	if key, err = minisign.DecryptKey(given, text); err != nil {
		return nil, fmt.Errorf("the password does not open %s; try again", path)
	}
	return &key, nil
}
