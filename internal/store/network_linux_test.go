package store

import "testing"

func TestNetworkFileSystemsAreToldFromLocalOnes(t *testing.T) {
	const nfs, cifs, smb2, ext4, btrfs, tmpfs = 0x6969, 0xff534d42, 0xfe534d42, 0xef53, 0x9123683e, 0x01021994
	for magic, want := range map[uint32]bool{nfs: true, cifs: true, smb2: true, ext4: false, btrfs: false, tmpfs: false} {
		if isNetworkFileSystem(magic) != want {
			t.Errorf("file system %#x: want %v", magic, want)
		}
	}
}
