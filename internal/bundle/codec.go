package bundle

import (
	"encoding/binary"
	"errors"
	"reflect"
	"slices"
	"strings"
)

// The index and the parsed manifests are stored as their fields in order, each text, list and map after its
// length. Decoding that takes a tenth of the time of TOML or JSON. A bundle is read only by the wtk whose source
// built it, so the encoding has no version.

var errDamaged = errors.New("the bundle is damaged; build or install wtk again")

// encode appends a value that is made of structs, slices, maps by string, strings, ints and bools.
func encode(out []byte, value reflect.Value) []byte {
	number := func(n int) []byte { return binary.AppendUvarint(out, uint64(n)) }
	switch value.Kind() {
	case reflect.String:
		return append(number(value.Len()), value.String()...)
	case reflect.Int:
		return number(int(value.Int()))
	case reflect.Bool:
		if value.Bool() {
			return number(1)
		}
		return number(0)
	case reflect.Slice:
		out = number(value.Len())
		for i := range value.Len() {
			out = encode(out, value.Index(i))
		}
	case reflect.Map:
		out = number(value.Len())
		keys := value.MapKeys()
		slices.SortFunc(keys, func(a, b reflect.Value) int { return strings.Compare(a.String(), b.String()) })
		for _, key := range keys {
			out = encode(encode(out, key), value.MapIndex(key))
		}
	default:
		for i := range value.NumField() {
			out = encode(out, value.Field(i))
		}
	}
	return out
}

// decode returns the value that encode wrote. An empty slice or map comes back as nil.
func decode[T any](data []byte) (value T, err error) {
	d := decoder{cursor{data: data}, string(data)}
	if d.fill(reflect.ValueOf(&value).Elem()); d.broken || len(d.data) > 0 {
		err = errDamaged
	}
	return value, err
}

type decoder struct {
	cursor
	whole string // all the data, of which each decoded string is a part
}

func (d *decoder) fill(value reflect.Value) {
	switch value.Kind() {
	case reflect.String:
		size := len(d.take(d.number()))
		end := len(d.whole) - len(d.data)
		value.SetString(d.whole[end-size : end])
	case reflect.Int:
		value.SetInt(int64(d.number()))
	case reflect.Bool:
		value.SetBool(d.number() == 1)
	case reflect.Slice:
		count := d.count()
		value.Grow(count)
		value.SetLen(count)
		value.SetCap(count)
		for i := range count {
			d.fill(value.Index(i))
		}
	case reflect.Map:
		for range d.count() {
			if value.IsNil() {
				value.Set(reflect.MakeMap(value.Type()))
			}
			key, element := reflect.New(value.Type().Key()).Elem(), reflect.New(value.Type().Elem()).Elem()
			d.fill(key)
			d.fill(element)
			value.SetMapIndex(key, element)
		}
	default:
		for i := range value.NumField() {
			d.fill(value.Field(i))
		}
	}
}

// count reads the length of a slice or map, which cannot be more than the bytes that are left.
func (d *decoder) count() int { return min(d.number(), len(d.data)) }
