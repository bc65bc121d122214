package xtea

import "testing"

func TestWholeBlocksAreEncipheredAndTheTailIsNot(t *testing.T) {
	cipher := Key{0x00010203, 0x04050607, 0x08090A0B, 0x0C0D0E0F}.Cipher()
	data := []byte("ABCDEFGHtail")
	if cipher.Encrypt(data); string(data) != "\x49\x7D\xF3\xD0\x72\x61\x2C\xB5tail" {
		t.Fatalf("encrypted to % X", data)
	}
	if cipher.Decrypt(data); string(data) != "ABCDEFGHtail" {
		t.Fatalf("decrypted to %q", data)
	}
}

func TestZeroKeyChangesNothing(t *testing.T) {
	data := []byte("ABCDEFGH")
	if (Key{}).Cipher().Encrypt(data); string(data) != "ABCDEFGH" {
		t.Fatalf("encrypted to % X", data)
	}
}
