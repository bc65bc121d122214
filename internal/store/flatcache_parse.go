package store

import (
	"bufio"
	"bytes"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"math"
	"strconv"

	"cachetool/internal/base/fault"
	"cachetool/internal/js5"
)

const flatcacheHint = "mend the line, or dump the cache again"

// scanFlatcache notes where each file's contents lie, and rebuilds the table.
func scanFlatcache(b *volumeFile, path string) error {
	p := &flatcacheParser{files: &b.files}
	if line, err := p.parse(b.openFile); err != nil {
		return fault.At(path, line, "%v", err).WithHint(flatcacheHint)
	}
	for i, id := range b.files.ids {
		b.files.locations[i].revision = p.table.Entry(id).Revision
	}
	table, exact, err := p.rebuild(func(flags js5.Flags) error {
		for i, at := range b.files.locations {
			if at.damage != "" {
				continue
			}
			text, err := b.openFile.read(at.offset, at.size)
			if err != nil {
				return err
			}
			stored, _ := decodeContents(text) // Read reports it
			measure(p.table.Entry(b.files.ids[i]), stored, flags)
		}
		return nil
	})
	if err != nil {
		return fault.In(path, err)
	}
	if b.table = table; !exact {
		b.warnings = append(b.warnings, fault.At(path, 0, "the table was rebuilt with CRC %d, not the recorded %d", js5.CRC(table), p.crc).
			WithHint("it lists the same files; for the original bytes, use a disk or flat copy of this cache"))
	}
	return nil
}

type flatcacheParser struct {
	tableRecord
	files    *listing[extent]
	children int
}

// parse never holds more than the start of a line. With an error, it returns the line's number.
func (p *flatcacheParser) parse(text io.Reader) (int, error) {
	lines := bufio.NewReaderSize(text, 64<<10)
	var offset int64
	for number := 1; ; number++ {
		line, err := lines.ReadSlice('\n')
		end := offset + int64(len(line))
		if number == 1 {
			line = bytes.TrimPrefix(line, []byte("\uFEFF"))
			if bytes.HasPrefix(line, []byte("\xFF\xFE")) || bytes.HasPrefix(line, []byte("\xFE\xFF")) {
				return 0, errors.New("the text is UTF-16, and must be UTF-8")
			}
		}
		var problem error
		if value, isContents := bytes.CutPrefix(line, []byte("contents=")); isContents {
			start := end - int64(len(value))
			for err == bufio.ErrBufferFull {
				line, err = lines.ReadSlice('\n')
				end += int64(len(line))
			}
			problem = p.contents(extent{offset: start, size: end - start}) // base64 skips the line's end
		} else if err == bufio.ErrBufferFull {
			problem = errors.New("the line is too long")
		} else if line = bytes.TrimSpace(line); len(line) > 0 {
			key, value, _ := bytes.Cut(line, []byte("="))
			problem = p.set(string(key), value)
		}
		switch offset = end; {
		case problem != nil:
			return number, problem
		case err == io.EOF && p.table.Protocol == 0:
			return 0, errors.New("there is no protocol line")
		case err == io.EOF:
			return 0, nil
		case err != nil:
			return number, err
		}
	}
}

func (p *flatcacheParser) contents(at extent) error {
	if len(p.table.Entries) == 0 {
		return errors.New("contents come before the first id")
	}
	id := p.table.Entries[len(p.table.Entries)-1].ID
	if n := len(p.files.ids); n > 0 && p.files.ids[n-1] == id {
		return fmt.Errorf("file %d has contents twice", id)
	}
	if at.size > int64(base64.StdEncoding.EncodedLen(maxStoredElsewhere)+len("\r\n")) {
		at.damage = oversized(js5.Address{}, at.size/4*3).Cause
	}
	p.files.add(id, at)
	return nil
}

func (p *flatcacheParser) set(key string, value []byte) (err error) {
	if key == "id" {
		return p.startFile(value)
	} else if len(p.table.Entries) > 0 {
		return p.setOfFile(&p.table.Entries[len(p.table.Entries)-1], key, value)
	}
	switch key {
	case "protocol":
		p.table.Protocol, err = integer[uint8](value, js5.MinProtocol, js5.MaxProtocol)
	case "revision":
		p.table.Revision, err = word(value)
	case "compression":
		// Whatever it says, the CRC decides.
		var n int32
		if n, err = word(value); n >= 0 && n <= int32(js5.LZMA) {
			p.compression = js5.Compression(n)
		}
	case "crc":
		p.crc, err = word(value)
	case "named":
		var named bool
		if named, err = strconv.ParseBool(string(value)); err != nil {
			err = fmt.Errorf("%.40q is neither true nor false", value)
		} else if named {
			p.table.Flags = js5.HasNames
		}
	default:
		err = fmt.Errorf("unknown key %.40q for a table", key)
	}
	return err
}

func (p *flatcacheParser) startFile(value []byte) error {
	entries := p.table.Entries
	id, err := integer[uint32](value, 0, js5.MaxID)
	switch {
	case err != nil:
		return err
	case len(entries) > 0 && id <= entries[len(entries)-1].ID:
		return fmt.Errorf("file %d follows file %d, but ids must ascend", id, entries[len(entries)-1].ID)
	case len(entries) == js5.MaxFiles:
		return fmt.Errorf("the limit is %d files in a volume", js5.MaxFiles)
	}
	p.table.Entries = append(entries, js5.Entry{ID: id})
	return nil
}

func (p *flatcacheParser) setOfFile(e *js5.Entry, key string, value []byte) (err error) {
	switch key {
	case "namehash":
		e.NameHash, err = word(value)
	case "revision":
		e.Revision, err = word(value)
	case "crc":
		e.CRC, err = word(value)
	case "compression": // the container says it, and more reliably
	case "file":
		err = p.addChild(e, value)
	default:
		err = fmt.Errorf("unknown key %.40q for a file", key)
	}
	return err
}

func (p *flatcacheParser) addChild(e *js5.Entry, value []byte) error {
	idText, nameText, _ := bytes.Cut(value, []byte("="))
	id, err := integer[uint32](idText, 0, js5.MaxID)
	if err != nil {
		return err
	}
	name, err := word(nameText)
	switch p.children++; {
	case err != nil:
		return err
	case len(e.Children) > 0 && id <= e.Children[len(e.Children)-1]:
		return fmt.Errorf("child %d follows child %d, but ids must ascend", id, e.Children[len(e.Children)-1])
	case p.children > js5.MaxChildren:
		return fmt.Errorf("the limit is %d children in a volume", js5.MaxChildren)
	}
	e.Children, e.ChildNames = append(e.Children, id), append(e.ChildNames, name)
	return nil
}

// word reads 32 bits, signed or not.
func word(text []byte) (int32, error) { return integer[int32](text, math.MinInt32, math.MaxUint32) }

func integer[N uint8 | uint32 | int32](text []byte, least, most int64) (N, error) {
	n, err := strconv.ParseInt(string(text), 10, 64)
	if err != nil || n < least || n > most {
		return 0, fmt.Errorf("%.40q is not a number from %d to %d", text, least, most)
	}
	return N(n), nil
}
