package hashing

import (
	"bytes"
	"fmt"
	"strings"
	"testing"
)

func TestWhirlpoolGivesThePublishedDigests(t *testing.T) {
	for _, vector := range []struct{ message, digest string }{
		{"", "19fa61d75522a4669b44e39c1d2e1726c530232130d407f89afee0964997f7a73e83be698b288febcf88e3e03c4f0757ea8964e59b63d93708b138cc42a66eb3"},
		{"a", "8aca2602792aec6f11a67206531fb7d7f0dff59413145e6973c45001d0087b42d11bc645413aeff63a42391a39145a591a92200d560195e53b478584fdae231a"},
		{"abc", "4e2448a4c6f486bb16b6562c73b4020bf3043e3a731bce721ae1b303d97e6d4c7181eebdb6c57e277d0e34957114cbd6c797fc9d95d8b582d225292076d4eef5"},
		{"message digest", "378c84a4126e2dc6e56dcc7458377aac838d00032230f53ce1f5700c0ffb4d3b8421557659ef55c106b4b52ac5a4aaa692ed920052838f3362e86dbd37a8903e"},
		{"abcdefghijklmnopqrstuvwxyz", "f1d754662636ffe92c82ebb9212a484a8d38631ead4238f5442ee13b8054e41b08bf2a9251c30b6a0b8aae86177ab4a6f68f673e7207865d5d9819a3dba4eb3b"},
		{"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789", "dc37e008cf9ee69bf11f00ed9aba26901dd7c28cdec066cc6af42e40f82f3a1e08eba26629129d8fb7cb57211b9281a65517cc879d7b962142c65f5a7af01467"},
		{"abcdbcdecdefdefgefghfghighijhijk", "2a987ea40f917061f5d6f0a0e4644f488a7a5a52deee656207c562f988e95c6916bdc8031bc5be1b7b947639fe050b56939baaa0adff9ae6745b7b181c3be3fd"},
		{strings.Repeat("1234567890", 8), "466ef18babb0154d25b9d38a6414f5c08784372bccb204d6549c4afadb6014294d5bd8df2a6c44e538cd047b2681a51a2c60481e88c5a20b2c2a80cf3a9a083b"},
		{strings.Repeat("a", 1_000_000), "0c99005beb57eff50a7cf005560ddf5d29057fd86b20bfd62deca0f1ccea4af51fc15490eddc47af32bb2b66c34ff9ad8c6008ad677f77126953b226e4ed8b01"},
	} {
		if got := fmt.Sprintf("%x", Whirlpool([]byte(vector.message))); got != vector.digest {
			t.Errorf("%.30q: got %s, want %s", vector.message, got, vector.digest)
		}
	}
}

// The digests of every length up to two blocks are added up, so that one value checks them all.
func TestWhirlpoolPadsEveryLength(t *testing.T) {
	const fromOpenSSL = "366e37b107c4d8030b03ca1b544af8bbbba5c41f8e25e60c33b2994bcfaa90b7fe8b6f927b17c2374e1ab2aeac5476d9a4e29ec8ee207ffb09a6f9c719c4cfac"
	var sum [64]byte
	for length := range 130 {
		for i, b := range Whirlpool(bytes.Repeat(sum[:], 3)[:length]) {
			sum[i] ^= b
		}
	}
	if got := fmt.Sprintf("%x", sum); got != fromOpenSSL {
		t.Errorf("got %s, want %s", got, fromOpenSSL)
	}
}

func BenchmarkWhirlpool(b *testing.B) {
	data := make([]byte, 1<<16)
	b.SetBytes(int64(len(data)))
	for b.Loop() {
		Whirlpool(data)
	}
}
