package bzip2

import (
	"bytes"
	"slices"
)

const blockMagic = 0x314159265359

// An encoder is the memory that encoding a block takes. Nothing carries over from one block to the next.
type encoder struct {
	sorter     rotationSorter
	symbolizer symbolizer
	tables     tableSet
	codes      [maxTables]codeTable
	checksum   checksummer
	used       [256]byte
	block      blockBuffer
}

func (e *encoder) writeBlock(w *bitWriter, block []byte, crc uint32) {
	order, ok := e.sorter.sortBlock(block)
	if !ok {
		order = sortPeriodic(block)
	}
	used := usedBytes(&e.used, block)
	symbols := e.symbolizer.symbolize(block, order, used)
	alphabet := len(used) + 2
	tables := &e.tables
	tables.fit(symbols, alphabet)

	w.write(blockMagic, 48)
	w.write(uint64(crc), 32)
	w.write(0, 1) // not randomised
	w.write(uint64(slices.Index(order, 0)), 24)
	writeUsedBytes(w, used)
	w.write(uint64(tables.count), 3)
	writeSelectors(w, tables.selectors)
	for table := range tables.count {
		lengths := tables.lengths[table][:alphabet]
		writeLengths(w, lengths)
		e.codes[table].assign(lengths)
	}
	for group, table := range tables.selectors {
		w.writeGroup(groupOf(symbols, group), &e.codes[table])
	}
}

// writeUsedBytes writes a bitmap of 16 rows, leaving out the empty ones.
func writeUsedBytes(w *bitWriter, used []byte) {
	var present uint64
	var rows [16]uint64
	for _, b := range used {
		present |= 0x8000 >> (b / 16)
		rows[b/16] |= 0x8000 >> (b % 16)
	}
	w.write(present, 16)
	for _, row := range rows {
		if row != 0 {
			w.write(row, 16)
		}
	}
}

// writeSelectors writes each as its rank in a move-to-front list, in unary.
func writeSelectors(w *bitWriter, selectors []uint8) {
	w.write(uint64(len(selectors)), 15)
	list := [maxTables]uint8{0, 1, 2, 3, 4, 5}
	for _, table := range selectors {
		rank := bytes.IndexByte(list[:], table)
		copy(list[1:], list[:rank])
		list[0] = table
		w.write(2<<rank-2, uint(rank)+1)
	}
}

// writeLengths writes each as steps from the one before: 10 for up, 11 for down, and 0 on arrival.
func writeLengths(w *bitWriter, lengths []uint8) {
	const ups, downs = 0xAAAAAAAAAAAAAAAA, 0xFFFFFFFFFFFFFFFF
	current := lengths[0]
	w.write(uint64(current), 5)
	for _, length := range lengths {
		steps, width := uint64(ups), 2*uint(length-current)
		if length < current {
			steps, width = downs, 2*uint(current-length)
		}
		w.write(steps&(1<<width-1)<<1, width+1)
		current = length
	}
}
